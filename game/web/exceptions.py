"""A request that is turned down, with the sentence that tells the visitor why."""


class Refusal(Exception):
    """Nothing has changed. Left uncaught, it becomes an error page with this status."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.message = message
        self.status = status

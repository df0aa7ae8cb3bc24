class Refusal(Exception):
    """A service will not do what was asked, and has changed nothing.

    The message is for the player. `Form.catch_refusal` shows it as a form error, beside `field`
    if that is given. Left uncaught, it becomes an error page with this status.
    """

    def __init__(self, message: str, status: int = 400, field: str | None = None) -> None:
        super().__init__(message)
        self.message, self.status, self.field = message, status, field

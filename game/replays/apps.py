from django.apps import AppConfig


class ReplaysConfig(AppConfig):
    name = "game.replays"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register

        from .player_data import UploadDataHandler
        from .retries import RetryKind

        register(RetryKind())
        HANDLERS.append(UploadDataHandler())

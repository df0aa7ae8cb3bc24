from django.apps import AppConfig


class ReplaysConfig(AppConfig):
    name = "game.replays"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register
        from game.tables.scenes.template_slots import SLOTS

        from .player_data import UploadDataHandler
        from .retries import RetryKind

        register(RetryKind())
        HANDLERS.append(UploadDataHandler())
        SLOTS["after_bots"].append("replays/_after_bots.html")

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "game.notifications"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS

        from .player_data import NoticeData

        HANDLERS.append(NoticeData())

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "game.notifications"

    def ready(self) -> None:
        from game.players import devices
        from game.players.player_data import HANDLERS

        from .player_data import NoticeData, PushData
        from .push import subscriptions

        HANDLERS.extend([NoticeData(), PushData()])
        devices.key_replaced.connect(subscriptions.move_subscription)
        devices.player_switched.connect(subscriptions.pause_other_players)
        devices.devices_ended.connect(subscriptions.delete_subscriptions)

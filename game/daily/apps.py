from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "game.daily"

    def ready(self) -> None:
        from game.players.transfers import BEFORE_MERGING
        from game.tables.kinds import register

        from .kinds import DailyDeal, Practice
        from .personal import settle_doubles

        register(DailyDeal())
        register(Practice())
        BEFORE_MERGING.append(settle_doubles)

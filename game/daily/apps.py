from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "game.daily"

    def ready(self) -> None:
        from game.tables.kinds import register

        from .kinds import DailyDeal, Practice

        register(DailyDeal())
        register(Practice())

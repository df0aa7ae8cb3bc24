from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "game.daily"

    def ready(self) -> None:
        from game.players.personal import HOLDINGS
        from game.tables.kinds import register
        from game.tables.services.editing import END_LISTENERS

        from . import attempts
        from .kinds import DailyDeal, Practice
        from .personal import Standings

        register(DailyDeal())
        register(Practice())
        END_LISTENERS.append(attempts.finish)
        HOLDINGS.append(Standings())

from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "game.daily"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register
        from game.tables.services.locking import END_LISTENERS

        from . import attempts
        from .kinds import DailyDeal, Practice
        from .player_data import Standings

        register(DailyDeal())
        register(Practice())
        END_LISTENERS.append(attempts.finish)
        HANDLERS.append(Standings())

from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "game.daily"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register
        from game.tables.services.locking import END_LISTENERS

        from . import attempts
        from .kinds import DailyKind, PracticeKind
        from .player_data import DailyData

        register(DailyKind())
        register(PracticeKind())
        END_LISTENERS.append(attempts.finish)
        HANDLERS.append(DailyData())

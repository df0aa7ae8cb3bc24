from django.apps import AppConfig


class CirclesConfig(AppConfig):
    name = "game.circles"
    label = "family"

    def ready(self) -> None:
        from game.tables.kinds import register
        from game.tables.services.locking import END_LISTENERS

        from . import stats
        from .kinds import CircleTable

        register(CircleTable())
        END_LISTENERS.append(stats.note_zapateros)

from django.apps import AppConfig


class FamilyConfig(AppConfig):
    name = "game.family"

    def ready(self) -> None:
        from game.tables.kinds import register
        from game.tables.services.editing import END_LISTENERS

        from . import record
        from .kinds import CircleTable

        register(CircleTable())
        END_LISTENERS.append(record.note_zapateros)

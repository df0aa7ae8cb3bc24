from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "game.tournaments"

    def ready(self) -> None:
        from game.players.personal import HOLDINGS
        from game.tables.kinds import register
        from game.tables.services.editing import END_LISTENERS

        from .kinds import TournamentGame
        from .personal import Entries
        from .services import online

        register(TournamentGame())
        END_LISTENERS.append(online.table_ended)
        HOLDINGS.append(Entries())

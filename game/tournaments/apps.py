from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "game.tournaments"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register
        from game.tables.services.locking import END_LISTENERS

        from .kinds import TournamentGame
        from .player_data import TournamentData
        from .services import online

        register(TournamentGame())
        END_LISTENERS.append(online.record_match_result)
        HANDLERS.append(TournamentData())

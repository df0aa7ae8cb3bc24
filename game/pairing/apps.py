from django.apps import AppConfig


class PairingConfig(AppConfig):
    name = "game.pairing"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register
        from game.tables.services.locking import END_LISTENERS

        from .kinds import Paired, Rated
        from .notifications import match_has_ended
        from .player_data import Seeks

        register(Paired())
        register(Rated())
        HANDLERS.append(Seeks())
        END_LISTENERS.append(match_has_ended)

from django.apps import AppConfig


class PairingConfig(AppConfig):
    name = "game.pairing"

    def ready(self) -> None:
        from game.players.player_data import HOLDINGS
        from game.tables.kinds import register
        from game.tables.services.locking import END_LISTENERS

        from .kinds import Paired, Rated
        from .notifications import match_has_ended
        from .player_data import Seeks

        register(Paired())
        register(Rated())
        HOLDINGS.append(Seeks())
        END_LISTENERS.append(match_has_ended)

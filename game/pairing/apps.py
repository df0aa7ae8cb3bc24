from django.apps import AppConfig


class PairingConfig(AppConfig):
    name = "game.pairing"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register
        from game.tables.services.locking import END_LISTENERS

        from .kinds import Paired, Rated
        from .notifications import withdraw_start_notices
        from .player_data import SeekData

        register(Paired())
        register(Rated())
        HANDLERS.append(SeekData())
        END_LISTENERS.append(withdraw_start_notices)

from django.apps import AppConfig


class PairingConfig(AppConfig):
    name = "game.pairing"

    def ready(self) -> None:
        from game.players.personal import HOLDINGS
        from game.tables.kinds import register
        from game.tables.services.editing import END_LISTENERS

        from .kinds import Paired, Rated
        from .personal import Seeks
        from .telling import match_has_ended

        register(Paired())
        register(Rated())
        HOLDINGS.append(Seeks())
        END_LISTENERS.append(match_has_ended)

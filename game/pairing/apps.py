from django.apps import AppConfig


class PairingConfig(AppConfig):
    name = "game.pairing"

    def ready(self) -> None:
        from game.players.personal import HOLDINGS
        from game.tables.kinds import register
        from game.tables.services.editing import END_LISTENERS

        from .kinds import Paired, Rated
        from .matchmaker import stop_calling
        from .personal import Seeks

        register(Paired())
        register(Rated())
        HOLDINGS.append(Seeks())
        END_LISTENERS.append(stop_calling)

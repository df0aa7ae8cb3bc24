from django.apps import AppConfig


class PairingConfig(AppConfig):
    name = "game.pairing"

    def ready(self) -> None:
        from game.players.personal import HOLDINGS
        from game.tables.kinds import register

        from .kinds import Paired, Rated
        from .personal import Seeks

        register(Paired())
        register(Rated())
        HOLDINGS.append(Seeks())

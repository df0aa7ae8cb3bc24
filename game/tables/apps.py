from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "game.tables"

    def ready(self) -> None:
        from game.players.player_data import HOLDINGS

        from .player_data import Seats

        HOLDINGS.append(Seats())

from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "game.tables"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS

        from .player_data import SeatData

        HANDLERS.append(SeatData())

from django.apps import AppConfig


class ScorekeeperConfig(AppConfig):
    name = "game.scorekeeper"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS

        from .player_data import ScoresheetData

        HANDLERS.append(ScoresheetData())

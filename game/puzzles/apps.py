from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "game.puzzles"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS

        from .player_data import PuzzleData

        HANDLERS.append(PuzzleData())

from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "game.puzzles"

    def ready(self) -> None:
        from game.daily.day_page import SECTIONS
        from game.players.player_data import HANDLERS

        from .player_data import PuzzleData
        from .selection import daily_page_context

        HANDLERS.append(PuzzleData())
        SECTIONS["puzzles/_daily_link.html"] = daily_page_context

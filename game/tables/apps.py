from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "game.tables"

    def ready(self) -> None:
        from game.players.transfers import BEFORE_MERGING

        from .services.erasing import hand_over_seats

        BEFORE_MERGING.append(hand_over_seats)

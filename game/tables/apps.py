from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "game.tables"

    def ready(self) -> None:
        from game.players.personal import HOLDINGS

        from .personal import Seats

        HOLDINGS.append(Seats())

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "game.tournaments"

    def ready(self) -> None:
        from game.players.personal import HOLDINGS

        from .personal import Entries

        HOLDINGS.append(Entries())

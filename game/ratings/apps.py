from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "game.ratings"

    def ready(self) -> None:
        from game.players.personal import HOLDINGS
        from game.tables.kinds import register
        from game.tables.services.editing import END_LISTENERS

        from . import settling
        from .personal import Ratings
        from .solo import RatedSolo

        register(RatedSolo())
        END_LISTENERS.append(settling.settle)
        HOLDINGS.append(Ratings())

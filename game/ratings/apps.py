from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "game.ratings"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register
        from game.tables.services.locking import END_LISTENERS

        from . import services
        from .bot_matches import RatedSolo
        from .player_data import Ratings

        register(RatedSolo())
        END_LISTENERS.append(services.settle)
        HANDLERS.append(Ratings())

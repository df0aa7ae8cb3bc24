from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "game.ratings"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register
        from game.tables.services.locking import END_LISTENERS

        from . import services
        from .bot_matches import RatedBotKind
        from .player_data import RatingData

        register(RatedBotKind())
        END_LISTENERS.append(services.update_ratings)
        HANDLERS.append(RatingData())

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "game.lobby"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register

        from .kinds import Friends, Solo
        from .player_data import ChallengeData

        register(Solo())
        register(Friends())
        HANDLERS.append(ChallengeData())

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "game.lobby"

    def ready(self) -> None:
        from game.tables.kinds import register

        from .kinds import Friends, Solo

        register(Solo())
        register(Friends())

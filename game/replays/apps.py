from django.apps import AppConfig


class ReplaysConfig(AppConfig):
    name = "game.replays"

    def ready(self) -> None:
        from game.tables.kinds import register

        from .retries import SecondTry

        register(SecondTry())

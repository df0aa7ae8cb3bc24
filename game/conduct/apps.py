from django.apps import AppConfig


class ConductConfig(AppConfig):
    name = "game.conduct"

    def ready(self) -> None:
        from game.players.personal import HOLDINGS
        from game.tables.scenes.slots import SLOTS

        from .personal import Reports

        HOLDINGS.append(Reports())
        SLOTS["menu"].append("conduct/_door.html")

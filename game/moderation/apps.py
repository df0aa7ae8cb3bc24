from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "game.moderation"
    label = "conduct"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.scenes.template_slots import SLOTS

        from .player_data import Reports

        HANDLERS.append(Reports())
        SLOTS["menu"].append("moderation/_door.html")

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "game.moderation"
    label = "conduct"

    def ready(self) -> None:
        from game.players.player_data import HANDLERS
        from game.tables.scenes.template_slots import SLOTS

        from .player_data import ReportData

        HANDLERS.append(ReportData())
        SLOTS["menu"].append("moderation/_menu_link.html")

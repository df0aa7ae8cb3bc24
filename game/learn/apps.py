from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "game.learn"

    def ready(self) -> None:
        from game.tables.scenes.template_slots import SLOTS

        SLOTS["play_tools"].append("learn/_assists.html")
        SLOTS["reading_tools"].append("learn/_rules_tool.html")
        SLOTS["drawers"].append("learn/_rules_drawer.html")

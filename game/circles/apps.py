from django.apps import AppConfig


class CirclesConfig(AppConfig):
    name = "game.circles"
    # Released migrations and tables use this label.
    label = "family"
    verbose_name = "Circles"

    def ready(self) -> None:
        from game.daily import day_page
        from game.daily.kinds import DailyKind
        from game.players.player_data import HANDLERS
        from game.tables.kinds import register
        from game.tables.scenes.template_slots import SLOTS
        from game.tables.services.locking import END_LISTENERS

        from . import standings, stats
        from .kinds import CircleKind
        from .player_data import CircleData

        register(CircleKind())
        END_LISTENERS.append(stats.save_ending)
        SLOTS["after_match"].append("circles/_keep_table.html")
        HANDLERS.append(CircleData())
        day_page.SECTIONS["circles/_daily_standings.html"] = standings.day_page_context
        DailyKind.get_seat_name = staticmethod(standings.name_in_shared_circle)

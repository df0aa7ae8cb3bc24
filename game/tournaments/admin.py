"""An operator can find, rename and delete tournaments. Private links are not shown."""

from typing import TYPE_CHECKING

from django.contrib import admin
from django.http import HttpRequest

from game.players.admin_search import NameSearchMixin

from .models import Tournament
from .overview import load_overview
from .services.locking import lock_tournament

if TYPE_CHECKING:
    _TournamentAdmin = admin.ModelAdmin[Tournament]
else:
    _TournamentAdmin = admin.ModelAdmin


@admin.register(Tournament)
class TournamentAdmin(NameSearchMixin, _TournamentAdmin):
    list_display = ["title", "code", "format", "updated_at"]
    ordering = ["-pk"]
    search_fields = ["title", "=code", "entrants__team", "entrants__places__name"]
    fields = ["title", "code", "format", "entrant_names", "created_at"]
    readonly_fields = ["code", "format", "entrant_names", "created_at"]

    @admin.display(description="Entrants")
    def entrant_names(self, tournament: Tournament) -> str:
        return ", ".join(lineup.name for lineup in load_overview(tournament).lineups)

    def save_model(self, request: HttpRequest, obj: Tournament, form: object, change: bool) -> None:
        with lock_tournament(obj.code) as locked:
            locked.tournament.title = obj.title

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

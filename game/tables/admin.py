"""The admin for matches and players. It never loads seeds, snapshots or moves."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from game.accounts.models import Account
from game.players import player_data
from game.players.admin_search import NameSearchMixin, alike
from game.players.models import Player
from game.web.codes import possible_codes

from .loaders import NoSuchTable
from .models import Match, Seat, Status
from .services import deletion


class ReadOnlyAdminMixin:
    """Allows changes only through actions, which call the services and so update open pages."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tables.change_match")

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        # By default any field can be filtered, and `?seed__startswith=` would reveal a seed.
        return lookup.partition("__")[0] in getattr(self, "list_filter", ())


class SeatInline(ReadOnlyAdminMixin, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["number", "name", "player", "level", "covered", "away_since"]


@admin.register(Match)
class MatchAdmin(ReadOnlyAdminMixin, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["code", "names", "kind", "status", "public", "ply", "updated_at"]
    list_filter = ["status", "kind", "public"]
    fields = ["code", "kind", "status", "public", "ply", "scores", "created_at", "finished_at"]
    inlines = [SeatInline]
    ordering = ["-pk"]
    search_fields = ["code"]
    search_help_text = "A table's code or link, or a player's name."
    show_full_result_count = False
    actions = ["unlist"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.defer("seed", "snapshot", "talk").prefetch_related("seats")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if term := search_term.strip():
            named = Seat.objects.filter(name__regex=alike(term)).values("match")
            queryset = queryset.filter(
                Q(code__in=possible_codes(term.rpartition("/t/")[2])) | Q(pk__in=named)
            )
        return queryset, False

    def names(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all() if seat.name)

    @admin.action(description="Take off the list of public tables", permissions=["moderate"])
    def unlist(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        listed = list(matches.filter(public=True, status=Status.WAITING))
        for match in listed:
            with suppress(NoSuchTable):
                deletion.unlist(match.code)
            self.log_change(request, match, "Taken off the list.")
        self.message_user(request, f"Tables taken off the list: {len(listed)}.")


@admin.register(Player)
class PlayerAdmin(NameSearchMixin, ReadOnlyAdminMixin, admin.ModelAdmin):  # type: ignore[type-arg]
    """Registered here because `players` cannot import `tables`, and the search uses seats."""

    list_display = ["__str__", "barred", "created_at"]
    list_filter = ["barred"]
    fields = ["name", "barred", "created_at"]
    ordering = ["-created_at"]
    search_fields = ["name", "own_name", "=seats__match__code"]
    search_help_text = "A name, or the code of a table at which they sat."
    actions = ["hide_name", "show_username", "bar", "unbar"]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        given = (lookup for each in player_data.HANDLERS for lookup in each.name_lookups)
        return [*self.search_fields, *given]

    @admin.action(description="Hide the name, and delete the chat", permissions=["moderate"])
    def hide_name(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        chosen = list(players)
        for player in chosen:
            player_data.hide_names(player.id)
            self.log_change(request, player, "Name hidden.")
        self.message_user(request, f"Names hidden: {len(chosen)}.")

    @admin.action(description="Show a hidden username again", permissions=["moderate"])
    def show_username(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        chosen = list(players)
        Account.objects.filter(player__in=chosen).update(hidden=False)
        for player in chosen:
            self.log_change(request, player, "Username shown again.")
        self.message_user(request, f"Players changed: {len(chosen)}.")

    @admin.action(description="Bar from everything public", permissions=["moderate"])
    def bar(self, request: HttpRequest, players: QuerySet[Player], barred: bool = True) -> None:
        chosen = list(players)
        Player.objects.filter(pk__in=[player.pk for player in chosen]).update(barred=barred)
        for player in chosen:
            self.log_change(request, player, "Barred." if barred else "No longer barred.")
        self.message_user(request, f"Players changed: {len(chosen)}.")

    @admin.action(description="Lift the bar", permissions=["moderate"])
    def unbar(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.bar(request, players, barred=False)

"""Answers an action at a table: with partials for htmx, and with a redirect for a plain form."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from game.players.decks import DECKS
from game.players.limits import Limit
from game.players.preferences import preferences_of
from game.players.refusals import Refusal
from game.rules import RulesError
from game.rules.sentences import sentence

from .codes import normalised
from .loaders import visible_match
from .rendering import number_in, render_update, viewer_of
from .table import Table, read_table

ACTIONS = Limit("actions", per_guest=300, per_address=20_000, seconds=60)

Action = Callable[[HttpRequest, str], Table]


def table_action(action: Action) -> Callable[[HttpRequest, str], HttpResponse]:
    """Makes a view of an action. If it is refused, the answer is the current table and why."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        ACTIONS.spend(request)
        notice = ""
        try:
            table = action(request, normalised(code))
        except (Refusal, RulesError) as refusal:
            table, notice = read_table(visible_match(request, code)), _reason(request, refusal)
        if "HX-Request" in request.headers:
            since = number_in(request.POST, "since")
            return HttpResponse(render_update(table, viewer_of(request, table), since, notice))
        if notice:
            messages.warning(request, notice)
        return redirect("table", table.code)

    return view


def _reason(request: HttpRequest, refusal: Refusal | RulesError) -> str:
    if isinstance(refusal, Refusal):
        return refusal.message
    return sentence(refusal, DECKS[preferences_of(request.COOKIES).deck].name)

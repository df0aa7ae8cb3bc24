"""Answers an action at a table: with partials for htmx, and with a redirect for a plain form."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from game.players.preferences import get_preferences
from game.players.throttling import RateLimit
from game.rules import RulesError
from game.rules.error_messages import translate_error
from game.web.codes import normalize_code
from game.web.exceptions import Refusal
from game.web.flash import keep_typed
from game.web.types import Request
from game.words.decks import DECKS

from ..codes import LENGTH
from ..forms import ShownForm
from ..loaders import get_visible_match
from ..scenes.partials import render_update, viewer_of
from ..table import Table, read_table

ACTIONS = RateLimit("actions", per_player=300, per_ip=20_000, seconds=60)

View = Callable[[Request, str], HttpResponse]
Action = Callable[[Request, str, Any], Table]


def mark_table_update(response: HttpResponse) -> HttpResponse:
    """Marks partials that hold the table. The page acts their plays out before it swaps them."""
    response["Table-Update"] = "true"
    return response


def table_action(
    form_class: type[ShownForm] = ShownForm, typed: str = ""
) -> Callable[[Action], View]:
    """Makes a view of an action, which is given its form.

    If it is refused, the answer is the current table and why, and the `typed` field keeps its text.
    """

    def decorate(action: Action) -> View:
        @require_POST
        @wraps(action)
        def view(request: Request, code: str) -> HttpResponse:
            code = normalize_code(code)[:LENGTH]
            ACTIONS.spend(request, code)
            form, notice = form_class(request.POST), ""
            form.is_valid()
            try:
                table = action(request, code, form)
            except (Refusal, RulesError) as refusal:
                table, notice = (
                    read_table(get_visible_match(request, code)),
                    _reason(request, refusal),
                )
            if request.htmx:
                return answer(request, table, form, notice)
            if notice:
                messages.warning(request, notice)
                if typed:
                    keep_typed(request, typed, form.as_typed(typed))
            return redirect("table", table.code)

        return view

    return decorate


def answer(request: Request, table: Table, form: ShownForm, notice: str = "") -> HttpResponse:
    """The partials, for the page that sent that form."""
    shown = form.cleaned_data["since"], form.cleaned_data["version"]
    html = render_update(table, viewer_of(request, table), *shown, notice)
    response = mark_table_update(HttpResponse(html))
    return trigger_client_event(response, "table:refused") if notice else response


def _reason(request: Request, refusal: Refusal | RulesError) -> str:
    if isinstance(refusal, Refusal):
        return refusal.message
    return translate_error(refusal, DECKS[get_preferences(request).deck].name)

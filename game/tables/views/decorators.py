from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from game.players.preferences import get_preferences
from game.players.throttling import RateLimit
from game.rules import RulesError
from game.rules.error_messages import translate_error
from game.web.codes import normalize_code
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.types import Request
from game.words.decks import DECKS

from ..codes import LENGTH
from ..forms import TableActionForm
from ..loaders import get_visible_match
from ..table import Table, read_table
from .responses import render_table_page, render_table_update

ACTIONS = RateLimit("actions", per_player=300, per_ip=20_000, seconds=60)

View = Callable[[Request, str], HttpResponse]
Action = Callable[[Request, str, dict[str, Any]], Table]


def table_action(
    form_class: type[TableActionForm] = TableActionForm, keep_input: str = ""
) -> Callable[[Action], View]:
    """Makes a view from a function that takes the form's cleaned data and returns the new table.

    htmx gets the table's partials, with any error. A page whose socket will bring them sends
    `Prefer: return=minimal` (RFC 7240), and gets 204 if there is no error.

    A plain form gets a redirect to the table. If it was refused and has the field `keep_input`, it
    gets the page with its input instead.
    """

    def decorate(action: Action) -> View:
        # A page that was rendered at this URL reloads itself with a GET.
        @require_http_methods(["GET", "POST"] if keep_input else ["POST"])
        @wraps(action)
        def view(request: Request, code: str) -> HttpResponse:
            if request.method == "GET":
                path = get_visible_match(request, code).get_absolute_url()
                return redirect(f"{path}?{request.GET.urlencode()}".rstrip("?"))
            code, form, error = normalize_code(code)[:LENGTH], form_class(request.POST), ""
            ACTIONS.spend(request, code)
            try:
                table = action(request, code, clean_or_400(form))
            except Refusal as refusal:
                error = refusal.message
            except RulesError as illegal:
                error = translate_error(illegal, DECKS[get_preferences(request).deck].name)
            if error:
                table = read_table(get_visible_match(request, code))
            elif request.headers.get("Prefer") == "return=minimal":
                return HttpResponse(status=204)
            if request.htmx:
                return render_table_update(request, table, form, error)
            if error:
                messages.warning(request, error)
                if keep_input in request.POST:
                    return render_table_page(request, table, form)
            return redirect("table", table.code)

        return view

    return decorate

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.players.identity import get_or_create_player, get_player_id
from game.rules.scorekeeping import Call, ScoreCall, get_allowed_calls
from game.tables.services.creation import NEW_TABLES
from game.tournaments import labels as tournament_labels
from game.tournaments.cache import get_overview
from game.tournaments.confirmations import ConfirmationRequired
from game.tournaments.views.decorators import (
    CHANGES,
    TournamentContext,
    button_view,
    render_confirmation,
    require_get_or_post,
)
from game.tournaments.views.games import get_pair_token
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400, posted
from game.web.links import qr_code, shareable
from game.web.types import Request

from . import labels, services
from .forms import NewScoresheetForm, ScoresheetVersionForm, TapForm
from .models import Scoresheet

MAX_LISTED = 5


@require_get_or_post
def index(request: Request) -> HttpResponse:
    form = NewScoresheetForm(posted(request))
    if form.is_valid():
        with form.catch_refusal():
            NEW_TABLES.spend(request)
            data, player = form.cleaned_data, get_or_create_player(request)
            names = data["first"], data["second"]
            return redirect(services.create(player.id, data["rules"], names))
    sheets = Scoresheet.objects.filter(keeper=get_player_id(request)).order_by("-updated_at")
    recent = [(each, _side_names(each), each.get_state()) for each in sheets[:MAX_LISTED]]
    context = {"form": form, "recent": recent}
    return render(request, "scorekeeper/index.html", context, status=form.status)


@require_get_or_post
def detail(request: Request, code: str) -> HttpResponse:
    sheet = Scoresheet.objects.select_related("tournament").get_by_code(code)
    form = TapForm(posted(request))
    if form.is_bound:
        CHANGES.spend(request, sheet.code)
        if form.is_valid():
            with form.catch_refusal():
                services.apply_tap(sheet.code, get_player_id(request), form.cleaned_data["tap"])
                if not request.htmx:
                    return redirect(sheet)
                form = TapForm()
        sheet.refresh_from_db()
    elif request.htmx and request.GET.get("stamp") == _stamp(sheet):
        return HttpResponse(status=204)
    context = _sheet_context(request, sheet) | {"form": form}
    if request.htmx:
        return render(request, "scorekeeper/_scoresheet.html", context)
    return render(request, "scorekeeper/scoresheet.html", context, status=form.status)


@require_get_or_post
def submit_result(request: Request, code: str) -> HttpResponse:
    sheet = Scoresheet.objects.get_by_code(code)
    if request.method == "POST":
        CHANGES.spend(request, sheet.code)
        version = clean_or_400(ScoresheetVersionForm(request.POST))["version"]
        player_id, confirmed = get_player_id(request), request.POST.getlist("sure")
        try:
            messages.info(request, services.submit_result(sheet, player_id, version, confirmed))
            return redirect(sheet.tournament or sheet)
        except ConfirmationRequired as confirmation:
            return render_confirmation(request, confirmation, sheet.get_absolute_url())
        except Refusal as refusal:
            messages.info(request, refusal.message)
    return redirect(sheet)


@button_view("tournament-game")
def open_for_game(ctx: TournamentContext, number: int) -> HttpResponse:
    code = services.get_or_create_for_game(ctx.code, ctx.player_id, number, get_pair_token(ctx))
    return redirect("scoresheet", code)


def _stamp(sheet: Scoresheet) -> str:
    """Changes whenever the page would change."""
    return f"{sheet.version}-{sheet.tournament.version if sheet.tournament else 0}"


def _side_names(sheet: Scoresheet) -> list[str]:
    if sheet.tournament:
        return list(map(get_overview(sheet.tournament).name, sheet.entrants))
    first, second = sheet.names or ("", "")
    return [first or _("Us"), second or _("Rivals")]


def _sheet_context(request: Request, sheet: Scoresheet) -> dict[str, Any]:
    state, outcome, names = sheet.get_state(), sheet.get_outcome(), _side_names(sheet)
    calls = [] if outcome else [c for c in get_allowed_calls(state.rules) if c != Call.COUNT]
    overview = get_overview(sheet.tournament) if sheet.tournament else None
    reports = overview.reports.get(sheet.game, []) if overview and sheet.is_open else []
    player_id = get_player_id(request)
    return {
        "sheet": sheet,
        "stamp": _stamp(sheet),
        "state": state,
        "outcome": outcome,
        "names": names,
        "can_edit": services.can_edit(sheet, player_id),
        "calls": {call: [state.worth(ScoreCall(call, side)) for side in (0, 1)] for call in calls},
        "history": [labels.describe_call(scored, names) for scored in reversed(state.paid)],
        "overview": overview,
        "role": overview.get_role(player_id) if overview else None,
        "reported_by": [sheet.entrants[each.side] for each in reports if each.outcome == outcome],
        "link": shareable(request, sheet.get_absolute_url()),
        "qr_code": qr_code,
        "labels": labels,
        "tournament_labels": tournament_labels,
    }

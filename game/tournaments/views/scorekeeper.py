"""The scorekeeper for real cards, by itself or for a tournament's game."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.players.identity import get_or_create_player, get_player_id
from game.rules.scorekeeping import Call, ScoreCall, get_allowed_calls
from game.tables.services.creation import NEW_TABLES
from game.web.exceptions import Refusal
from game.web.forms import Form, clean_or_400
from game.web.links import qr_code, shareable, url
from game.web.types import Request

from .. import labels, scorekeeper_labels
from ..cache import overview_of
from ..confirmations import Question
from ..forms import LookForm, MarkForm, NewSheetForm, SheetForm
from ..live_games import tally_on
from ..loaders import sheet_at
from ..models import Sheet
from ..services import sheets
from .decorators import CHANGES, asking, page_or_form

LISTED = 5


@page_or_form
def index(request: Request) -> HttpResponse:
    form = NewSheetForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        try:
            asked = form.accepted()
            NEW_TABLES.spend(request)
            names = asked["first"], asked["second"]
            return redirect(
                sheets.open_sheet(get_or_create_player(request).id, asked["rules"], names)
            )
        except Refusal as refusal:
            form.refused(refusal)
    kept = Sheet.objects.filter(keeper=get_player_id(request)).order_by("-updated_at")[:LISTED]
    context = {"form": form, "kept": [(each, _names(each), tally_on(each)) for each in kept]}
    return render(request, "tournaments/scorekeeper.html", context, status=form.status)


@page_or_form
def sheet(request: Request, code: str) -> HttpResponse:
    found, form = sheet_at(code), Form()
    if request.method == "POST":
        CHANGES.spend(request, found.code)
        form = _act(request, found)
        if not (form.problem or request.htmx):
            return redirect(found)
        found = sheet_at(code)
    elif request.htmx and clean_or_400(LookForm(request.GET))["stamp"] == _stamp(found):
        return HttpResponse(status=204)
    context = _context(request, found) | {"form": form}
    if request.htmx:
        return render(request, "tournaments/_sheet.html", context)
    return render(request, "tournaments/sheet.html", context, status=form.status)


@page_or_form
def hand_in(request: Request, code: str) -> HttpResponse:
    found = sheet_at(code)
    if request.method == "POST":
        CHANGES.spend(request, found.code)
        seen, sure = clean_or_400(SheetForm(request.POST))["version"], request.POST.getlist("sure")
        try:
            messages.info(request, sheets.hand_in(found, get_player_id(request), seen, sure))
            return redirect(found.tournament or found)
        except Question as question:
            return asking(request, question, found.get_absolute_url())
        except Refusal as refusal:
            messages.info(request, refusal.message)
    return redirect(found)


def _act(request: Request, found: Sheet) -> Form:
    """Returns the form if it was refused, and otherwise an empty one."""
    form, player_id = SheetForm(request.POST), get_player_id(request)
    asked = form.accepted()
    try:
        if asked["undo"]:
            sheets.undo(found.code, player_id, asked["version"])
        elif asked["again"]:
            sheets.start_again(found.code, player_id, asked["version"])
        else:
            form = MarkForm(request.POST)
            sheets.mark(found.code, player_id, asked["version"], form.accepted()["mark"])
    except Refusal as refusal:
        return form.refused(refusal)
    return Form()


def _stamp(sheet: Sheet) -> str:
    return f"{sheet.version}-{sheet.tournament.version if sheet.tournament else 0}"


def _names(sheet: Sheet) -> list[str]:
    if sheet.tournament:
        return list(map(overview_of(sheet.tournament).name, sheet.entrants))
    first, second = sheet.names or ("", "")
    return [first or _("Us"), second or _("Rivals")]


def _context(request: Request, sheet: Sheet) -> dict[str, Any]:
    tally, names, player_id = tally_on(sheet), _names(sheet), get_player_id(request)
    calls = [
        call
        for call in get_allowed_calls(tally.rules)
        if call != Call.COUNT and tally.winner is None
    ]
    overview = overview_of(sheet.tournament) if sheet.tournament else None
    reported = overview.reports.get(sheet.game, []) if overview and sheet.is_open else []
    outcome = sheets.outcome_on(tally)
    return {
        "sheet": sheet,
        "stamp": _stamp(sheet),
        "tally": tally,
        "outcome": outcome,
        "names": names,
        "may_mark": sheets.may_mark(sheet, player_id),
        "calls": {call: [tally.worth(ScoreCall(call, side)) for side in (0, 1)] for call in calls},
        "lines": [scorekeeper_labels.told(paid, names) for paid in reversed(tally.paid)],
        "overview": overview,
        "role": overview.role_of(player_id) if overview else None,
        "sent_by": [sheet.entrants[said.side] for said in reported if said.outcome == outcome],
        "link": shareable(request, url("sheet", sheet.code)),
        "qr_code": qr_code,
        "labels": labels,
        "sheet_words": scorekeeper_labels,
    }

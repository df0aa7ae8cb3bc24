"""The hint and the card tracker. Both mark the match as assisted before they show anything."""

import logging
from concurrent.futures import BrokenExecutor
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from game.bots import hints
from game.players.identity import get_player_id
from game.players.preferences import get_preferences
from game.players.throttling import RateLimit
from game.rules import SeatView, seat_view
from game.tables.jobs import pools
from game.tables.kinds import KINDS
from game.tables.loaders import get_visible_match
from game.tables.models import Match
from game.tables.scenes.tracker import count_ranks
from game.tables.services.moves import mark_assisted
from game.tables.snapshots import build_snapshots
from game.tables.table import Table, read_table
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.types import Request
from game.words.decks import DECKS

from ..assists import describe_hint
from ..forms import TrackerForm

logger = logging.getLogger(__name__)

HINTS = RateLimit(
    "hints",
    per_player=30,
    per_ip=300,
    seconds=60,
    message=gettext_noop("That is a lot of hints at once. Wait a minute."),
)
TRACKING = RateLimit("tracking", per_player=600, per_ip=20_000, seconds=60)
THINKING_SECONDS = 8


@require_POST
def hint(request: Request, code: str) -> HttpResponse:
    table, view = _get_own_view(request, get_visible_match(request, code))
    if table.turn != view.seat:
        raise Refusal(_("A hint is for your own turn."), 409)
    HINTS.spend(request)
    try:
        found = pools.TURNS.run(THINKING_SECONDS, hints.hint, view)
    except (TimeoutError, BrokenExecutor) as error:
        logger.warning("A hint failed: %s", type(error).__name__)
        raise Refusal(_("The hint did not come in time. Ask again."), 503) from None
    advice, reason = describe_hint(found, DECKS[get_preferences(request).deck])
    marked = _mark_assisted(table)
    if not request.htmx:
        messages.info(request, f"{advice} {reason} {marked}".strip())
        return redirect("table", table.code)
    context = {"hint": found, "ply": table.ply, "advice": advice, "reason": reason}
    return _with_notice(render(request, "learn/_hint.html", context), marked)


@require_http_methods(["GET", "HEAD", "POST"])
def tracker(request: Request, code: str) -> HttpResponse:
    """A POST turns the tracker on. `ply` keeps it from running ahead of the page's animation."""
    TRACKING.spend(request)
    match = get_visible_match(request, code)
    table, view = _get_own_view(request, match)
    marked = ""
    if request.method == "POST":
        marked = _mark_assisted(table)
    elif not table.assisted:
        raise Refusal(_("Turn the tracker on at the table first."), 409)

    shown = clean_or_400(TrackerForm(request.GET.dict() | request.POST.dict()))["ply"]
    if shown is not None and shown < table.ply:
        record = match.record()
        earlier = build_snapshots(replace(record, moves=record.moves[:shown]))[-1]
        view = seat_view(earlier.state, view.seat)
    context = {"rank_counts": count_ranks(view), "code": table.code}
    if request.htmx:
        return _with_notice(render(request, "tables/_tracker.html", context), marked)
    if request.method != "POST":
        return render(request, "learn/tracker.html", context)
    if marked:
        messages.info(request, marked)
    return redirect("tracker", table.code)


def _get_own_view(request: HttpRequest, match: Match) -> tuple[Table, SeatView]:
    if not KINDS[match.kind].assists:
        raise Refusal(_("There are no hints and no tracker in this kind of match."), 403)
    table = read_table(match)
    seat = table.seat_of(get_player_id(request))
    if seat is None:
        raise Refusal(_("You do not have a seat at this table."), 403)
    if table.turn is None or table.snapshot is None:
        raise Refusal(_("The match is already over."), 409)
    return table, seat_view(table.snapshot.state, seat)


def _with_notice(response: HttpResponse, marked: str) -> HttpResponse:
    return (
        trigger_client_event(response, "match:assisted", {"notice": marked}) if marked else response
    )


def _mark_assisted(table: Table) -> str:
    """Marks the match as assisted. Returns a notice for the player the first time, else ""."""
    if table.assisted:
        return ""
    mark_assisted(table.code)
    return _("This match is now marked as assisted.")

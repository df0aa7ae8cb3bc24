"""The table's page, log, capture preview and record."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.players.identity import get_player_id
from game.players.preferences import get_preferences
from game.rules import Event, replay, side_of
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.types import Request
from game.words import plays
from game.words.decks import DECKS
from game.words.events import Narrator

from ..forms import PageForm, PreviewForm, TableActionForm
from ..loaders import get_finished_match, get_visible_match
from ..models import Status
from ..participants import Occupant
from ..records import export_record
from ..scenes.move_log import MatchLog
from ..scenes.seats import get_seat_names
from ..services import presence
from ..table import read_table
from .responses import render_table_page, render_table_update


@require_safe
def table_page(request: Request, code: str) -> HttpResponse:
    """The whole page or, for a browser that polls, the partials if they have changed."""
    match = get_visible_match(request, code)
    if code != match.code:
        return redirect(match)
    form = PageForm(request.GET)
    data = clean_or_400(form)
    if data["again"] and match.rematch_code:
        return redirect("table", match.rematch_code)
    table = presence.page_seen(read_table(match), get_player_id(request), data["hidden"])
    if not request.htmx:
        return render_table_page(request, table, form)
    if data["version"] == table.version:
        return HttpResponse(status=204)
    return render_table_update(request, table, form)


@require_safe
def log(request: Request, code: str) -> HttpResponse:
    """The match's events, latest first, up to the ply that the page shows."""
    match = get_visible_match(request, code)
    # A waiting room has a seed, but its first deal is still a secret.
    steps = () if match.status == Status.WAITING else replay(match.record())
    table, deck = read_table(match), DECKS[get_preferences(request).deck]
    owners = [Occupant.from_seat(seat) for seat in match.seats.all()]
    player_id = get_player_id(request)
    narrator = Narrator(deck, get_seat_names(owners), table.seat_of(player_id))
    match_log = MatchLog.load(match, owners)
    upto = clean_or_400(TableActionForm(request.GET))["since"]
    lines: list[tuple[Event | None, str]] = []
    for state, events in steps:
        if upto is None or state.ply <= upto:
            then = match_log.get_narrator(narrator, state.ply, player_id)
            lines += [(event, match_log.tell(then, event, state.ply)) for event in events]
            lines += [(None, text) for text in match_log.describe_notes(then, state.ply)]
    if table.resigned is not None and (upto is None or upto >= table.ply):
        last = match_log.get_narrator(narrator, table.ply + 1, player_id)
        lines.append((None, last.resignation(table.resigned, table.ending)))
    context = {"code": match.code, "narrator": narrator, "lines": lines[::-1]}
    return render(request, "tables/_log.html" if request.htmx else "tables/log.html", context)


@require_safe
def preview(request: HttpRequest, code: str) -> HttpResponse:
    """What a card would do under this table's rules, for a player who chooses it in advance."""
    table = read_table(get_visible_match(request, code))
    data = clean_or_400(PreviewForm(request.GET))
    if table.rules.by_eye:
        raise Refusal(_("This table plays by eye, so nothing says what a card takes."), 403)
    side = side_of(table.seat_of(get_player_id(request)) or 0)
    score = table.snapshot.state.scores[side] if table.snapshot else 0
    ways = replace(data["position"], score=score, rules=table.rules).legal_plays()
    deck = DECKS[get_preferences(request).deck]
    context = {"ways": ways, "words": plays.preview(ways[0], deck)}
    return render(request, "tables/_preview.html", context)


@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    match = get_finished_match(request, code)
    disposition = f'attachment; filename="cuarenta-{match.code}.json"'
    return JsonResponse(export_record(match), headers={"Content-Disposition": disposition})

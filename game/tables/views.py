from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from game.players.guests import guest_id, player_of
from game.players.limits import Limit
from game.players.links import shareable
from game.rules import replay

from .exports import record_document
from .loaders import finished_match, visible_match
from .models import Status
from .rendering import context_of, number_in, render_update, viewer_of
from .responses import table_action
from .services import moves, presence, talk
from .story import last_play_of
from .table import Table, read_table

REMARKS = Limit(
    "remarks",
    per_guest=20,
    per_address=2000,
    seconds=60,
    message=gettext_noop("That is a lot of talk at once. Wait a minute."),
)


@require_safe
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    """The whole page or, for a browser that polls, the partials if they have changed."""
    match = visible_match(request, code)
    if code != match.code:
        return redirect(match)
    table = presence.page_seen(read_table(match), guest_id(request))
    viewer = viewer_of(request, table)
    if "HX-Request" in request.headers:
        if number_in(request.GET, "version") == table.version:
            return HttpResponse(status=204)
        return HttpResponse(render_update(table, viewer, number_in(request.GET, "since")))

    context = context_of(table, viewer, _unseen_since(request, table))
    context |= {"fingerprint": table.fingerprint, "origin": shareable(request, "")}
    if table.status == Status.WAITING:
        player = player_of(request)
        context["my_name"] = player.name if player else ""
    return render(request, "tables/table.html", context)


def _unseen_since(request: HttpRequest, table: Table) -> int | None:
    """A reloaded page still owes the count of a hand in which its player has yet to move."""
    if table.snapshot is None:
        return None
    recent = table.snapshot.recent
    own_last = recent[last_play_of(recent, table.seat_of(guest_id(request)))].ply
    dismissed = number_in(request.GET, "seen")
    return max(own_last - 1, -1 if dismissed is None else dismissed)


@table_action
def move(request: HttpRequest, code: str) -> Table:
    text, tab = request.POST.get("move", ""), request.POST.get("tab", "")[:32]
    return moves.play_move(code, guest_id(request), text, number_in(request.POST, "ply"), tab)


@table_action
def resign(request: HttpRequest, code: str) -> Table:
    return moves.resign(code, guest_id(request))


@table_action
def stand_in(request: HttpRequest, code: str) -> Table:
    return moves.call_stand_in(code, guest_id(request))


@table_action
def take_back(request: HttpRequest, code: str) -> Table:
    return moves.take_seat_back(code, guest_id(request))


@table_action
def say(request: HttpRequest, code: str) -> Table:
    REMARKS.spend(request)
    saying, text = request.POST.get("saying", ""), request.POST.get("text", "")
    return talk.say(code, guest_id(request), saying, text)


@require_safe
def log(request: HttpRequest, code: str) -> HttpResponse:
    """All that has happened, the latest first, but not what the page has yet to show."""
    match = visible_match(request, code)
    # A waiting room has a seed, but its first deal is still a secret.
    steps = () if match.status == Status.WAITING else replay(match.record())
    table = read_table(match)
    scene = context_of(table, viewer_of(request, table), None)["scene"]
    upto = number_in(request.GET, "since")
    events = [
        event for state, events in steps if upto is None or state.ply <= upto for event in events
    ]
    lines = [(event, scene.narrator.tell(event).text) for event in reversed(events)]
    template = "tables/_log.html" if "HX-Request" in request.headers else "tables/log.html"
    return render(request, template, {"scene": scene, "lines": lines})


@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    match = finished_match(request, code)
    disposition = f'attachment; filename="cuarenta-{match.code}.json"'
    return JsonResponse(record_document(match), headers={"Content-Disposition": disposition})

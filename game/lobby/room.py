"""What people do in a waiting room."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.bots.levels import LEVELS
from game.players.guests import enrol, guest_id
from game.players.links import qr_code, shareable
from game.players.names import clean_name
from game.tables.choices import chosen_number
from game.tables.loaders import visible_match
from game.tables.rendering import number_in
from game.tables.responses import table_action
from game.tables.services import seating
from game.tables.table import Table

SEATS = range(4)


@table_action
def join(request: HttpRequest, code: str) -> Table:
    # Anyone may join, so a code that is only being guessed must be counted as such first.
    visible_match(request, code)
    name = clean_name(request.POST.get("name", ""))
    return seating.join(code, enrol(request, name), name, number_in(request.POST, "seat"))


@table_action
def start(request: HttpRequest, code: str) -> Table:
    return seating.start(code, guest_id(request))


@table_action
def swap(request: HttpRequest, code: str) -> Table:
    first, second = (chosen_number(request.POST, name, SEATS, -1) for name in ("seat", "to"))
    return seating.swap(code, guest_id(request), first, second)


@table_action
def fill(request: HttpRequest, code: str) -> Table:
    seat = chosen_number(request.POST, "seat", SEATS, -1)
    level = chosen_number(request.POST, "level", LEVELS, 0)
    return seating.fill(code, guest_id(request), seat, level or None)


@table_action
def publish(request: HttpRequest, code: str) -> Table:
    return seating.set_public(code, guest_id(request), request.POST.get("public") == "on")


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    seating.leave(visible_match(request, code).code, guest_id(request))
    return redirect("home")


@require_safe
def qr(request: HttpRequest, code: str) -> HttpResponse:
    link = shareable(request, visible_match(request, code).get_absolute_url())
    return HttpResponse(qr_code(link, _("QR code of the link")), "image/svg+xml")

"""What people do in a waiting room."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.players.identity import get_or_create_player, get_player_id
from game.tables.forms import ShownForm
from game.tables.loaders import get_visible_match
from game.tables.models import Status
from game.tables.services import seating
from game.tables.table import Table
from game.tables.views.decorators import table_action
from game.web.exceptions import Refusal
from game.web.links import qr_code, shareable

from ..forms import FillForm, JoinForm, PublishForm, SwapForm


@table_action(JoinForm, typed="name")
def join(request: HttpRequest, code: str, form: JoinForm) -> Table:
    # Check the code first, so that a wrong one creates no player.
    get_visible_match(request, code)
    asked = form.accepted()
    return seating.join(
        code, get_or_create_player(request, asked["name"]), asked["name"], asked["seat"]
    )


@table_action()
def start(request: HttpRequest, code: str, form: ShownForm) -> Table:
    return seating.start(code, get_player_id(request))


@table_action(SwapForm)
def swap(request: HttpRequest, code: str, form: SwapForm) -> Table:
    asked = form.accepted()
    tags = asked["was"], asked["to_was"]
    return seating.swap(code, get_player_id(request), asked["seat"], asked["to"], tags)


@table_action(FillForm)
def fill(request: HttpRequest, code: str, form: FillForm) -> Table:
    asked = form.accepted()
    return seating.fill(code, get_player_id(request), asked["seat"], asked["level"], asked["was"])


@table_action(PublishForm)
def publish(request: HttpRequest, code: str, form: PublishForm) -> Table:
    return seating.set_public(code, get_player_id(request), form.accepted()["public"])


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    match, player_id = get_visible_match(request, code), get_player_id(request)
    try:
        seating.leave(match.code, player_id)
    except Refusal:
        if not match.seats.filter(player=player_id, match__status=Status.PLAYING).exists():
            raise
        messages.info(request, _("Your match had already begun. You can leave it from Settings."))
        return redirect(match)
    return redirect("home")


@require_safe
def qr(request: HttpRequest, code: str) -> HttpResponse:
    link = shareable(request, get_visible_match(request, code).get_absolute_url())
    return HttpResponse(qr_code(link, _("QR code of the link")), "image/svg+xml")

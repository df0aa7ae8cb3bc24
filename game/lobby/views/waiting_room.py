"""What people do in a waiting room."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.players.identity import get_or_create_player, get_player_id
from game.tables.loaders import get_visible_match
from game.tables.models import Status
from game.tables.services import seating
from game.tables.table import Table
from game.tables.views.decorators import table_action
from game.web.exceptions import Refusal
from game.web.links import qr_code, shareable

from ..forms import FillForm, JoinForm, PublishForm, SwapForm


@table_action(JoinForm, keep_input="name")
def join(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    # Check the code first, so that a wrong one creates no player.
    get_visible_match(request, code)
    player = get_or_create_player(request, data["name"])
    return seating.join(code, player, data["name"], data["seat"])


@table_action()
def start(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    return seating.start(code, get_player_id(request))


@table_action(SwapForm)
def swap(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    tags = data["was"], data["to_was"]
    return seating.swap(code, get_player_id(request), data["seat"], data["to"], tags)


@table_action(FillForm)
def fill(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    return seating.fill(code, get_player_id(request), data["seat"], data["level"], data["was"])


@table_action(PublishForm)
def publish(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    return seating.set_public(code, get_player_id(request), data["public"])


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

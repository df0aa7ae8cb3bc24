"""Renders a table for one viewer. A response and a websocket frame are the same partials."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import engines

from game.players.guests import guest_id
from game.players.links import is_local, shareable, url
from game.players.preferences import Preferences, preferences_of

from .models import Status
from .scenes import scene_of
from .table import Table
from .tips import add_tip


@dataclass(frozen=True, slots=True)
class Viewer:
    guest: UUID | None
    prefs: Preferences
    csrf_token: str
    #: The invitation, which only a waiting room shows.
    link: str = ""

    @classmethod
    def of(cls, request: HttpRequest, table: Table, guest: UUID | None, token: str) -> "Viewer":
        waiting = table.status == Status.WAITING
        link = shareable(request, url("table", table.code)) if waiting else ""
        return cls(guest, preferences_of(request.COOKIES), token, link)


def viewer_of(request: HttpRequest, table: Table) -> Viewer:
    # The form's own token is still good, and a new one takes dozens of system calls.
    token = request.POST.get("csrfmiddlewaretoken") or get_token(request)
    return Viewer.of(request, table, guest_id(request), token)


def number_in(values: Mapping[str, Any], name: str) -> int | None:
    """A whole number from a form or a query, or None if it is missing or is anything else."""
    text = str(values.get(name, "")).strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def context_of(table: Table, viewer: Viewer, since: int | None) -> dict[str, Any]:
    scene = scene_of(table, table.seat_of(viewer.guest), viewer.prefs, since)
    scene.move_url = url("move", table.code)
    add_tip(scene)
    return {
        "scene": scene,
        "csrf_token": viewer.csrf_token,
        "link": viewer.link,
        "link_is_local": table.status == Status.WAITING and is_local(viewer.link),
    }


def render_update(table: Table, viewer: Viewer, since: int | None, notice: str = "") -> str:
    # A waiting room is at ply 0 too, and has yet to see the opening deal.
    context = context_of(table, viewer, -1 if since == 0 else since) | {"notice": notice}
    return engines["jinja2"].get_template("tables/_update.html").render(context)

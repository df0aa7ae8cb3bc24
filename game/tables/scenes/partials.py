"""Renders a table for one viewer. A response and a websocket frame are the same partials."""

from uuid import UUID

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import engines

from game.players.identity import get_player_id
from game.players.preferences import get_preferences
from game.players.stale_forms import hidden_inputs
from game.web.links import shareable, url

from ..kinds import KINDS
from ..table import Table
from .matches import Viewer, build_match_scene


def viewer_as(
    request: HttpRequest, table: Table, player_id: UUID | None, token: str, name: str = ""
) -> Viewer:
    link = shareable(request, url("table", table.code))
    return Viewer(player_id, get_preferences(request), hidden_inputs(request, token), link, name)


def viewer_of(request: HttpRequest, table: Table, name: str = "") -> Viewer:
    # The form's own token is still good, and a new one takes dozens of system calls.
    token = request.POST.get("csrfmiddlewaretoken") or get_token(request)
    return viewer_as(request, table, get_player_id(request), token, name)


def render_update(
    table: Table, viewer: Viewer, since: int | None, version: int | None, notice: str = ""
) -> str:
    """For a page that has the table at ply `since` and at that `version`, as far as is known."""
    # A move raises both by one, and anything else only the version. A move leaves the talk alone.
    only_moves = since is not None and version == table.version - (table.ply - since)
    # A waiting room is at ply 0 too, and has yet to see the opening deal.
    scene = build_match_scene(table, viewer, -1 if since == 0 else since)
    panels = engines["jinja2"].env.get_template("tables/_panels.html").module  # type: ignore[attr-defined]
    kind = KINDS[table.kind]
    return str(panels.update(scene, (kind.chat or kind.sayings) and not only_moves, notice))

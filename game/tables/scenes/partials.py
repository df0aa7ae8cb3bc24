"""Renders a table's partials for one viewer, for both HTTP responses and websocket frames."""

from uuid import UUID

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import engines

from game.notifications.push.subscriptions import has_declined
from game.players.identity import get_player_id
from game.players.preferences import get_preferences
from game.players.stale_forms import hidden_inputs
from game.web.links import shareable, url

from ..kinds import KINDS
from ..table import Table
from .matches import build_match_scene
from .scene import Viewer


def build_viewer(
    request: HttpRequest, table: Table, player_id: UUID | None, token: str, name: str = ""
) -> Viewer:
    link = shareable(request, url("table", table.code))
    inputs = hidden_inputs(request, token)
    return Viewer(player_id, get_preferences(request), inputs, link, name, has_declined(request))


def get_viewer(request: HttpRequest, table: Table, name: str = "") -> Viewer:
    # Reuse the form's token: making a new one takes dozens of system calls.
    token = request.POST.get("csrfmiddlewaretoken") or get_token(request)
    return build_viewer(request, table, get_player_id(request), token, name)


def render_update(
    table: Table, viewer: Viewer, since: int | None, version: int | None, notice: str = ""
) -> str:
    """The partials for a page that shows the table at ply `since` and at that `version`."""
    # A move adds 1 to both ply and version. Any other change adds only to the version. If there
    # were only moves, the chat is unchanged and is not sent.
    only_moves = since is not None and version == table.version - (table.ply - since)
    # A waiting room is at ply 0 too, but has not shown the first deal yet.
    scene = build_match_scene(table, viewer, -1 if since == 0 else since)
    panels = engines["jinja2"].env.get_template("tables/_panels.html").module  # type: ignore[attr-defined]
    kind = KINDS[table.kind]
    return str(panels.update(scene, (kind.chat or kind.sayings) and not only_moves, notice))

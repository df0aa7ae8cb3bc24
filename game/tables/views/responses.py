"""The two ways to send a table: the whole page, and the partials that update it."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from game.players.identity import get_player, get_player_id
from game.players.portraits import NO_PORTRAIT

from ..forms import MoveForm, TableActionForm
from ..scenes.animations import find_last_play
from ..scenes.matches import build_match_scene
from ..scenes.partials import get_viewer, render_update
from ..table import Table


def render_table_page(request: HttpRequest, table: Table, form: TableActionForm) -> HttpResponse:
    """If `form` is a refused action, the page shows again what was typed or picked in it."""
    player, since = get_player(request), None
    if table.snapshot:
        # Show again what happened since the viewer's last play, but not a count that they closed.
        recent, seen = table.snapshot.recent, form.cleaned_data.get("seen")
        last_play = recent[find_last_play(recent, table.seat_of(get_player_id(request)))]
        since = max(last_play.ply - 1, -1 if seen is None else seen)
    name = form.values.get("name") or (player.name if player else "")
    scene = build_match_scene(table, get_viewer(request, table, name), since)
    context = {
        "scene": replace(scene, picked=form.picked_cards) if isinstance(form, MoveForm) else scene,
        "chat_text": form.values.get("text", ""),
        "portrait": player.portrait if player else NO_PORTRAIT,
        "fingerprint": table.fingerprint,
        "shared_in": table.language,
    }
    return render(request, "tables/table.html", context)


def render_table_update(
    request: HttpRequest, table: Table, form: TableActionForm, error: str = ""
) -> HttpResponse:
    """The partials for the page that sent the form."""
    since, version = form.cleaned_data["since"], form.cleaned_data["version"]
    html = render_update(table, get_viewer(request, table), since, version, error)
    response = mark_table_update(HttpResponse(html))
    return trigger_client_event(response, "table:refused") if error else response


def mark_table_update(response: HttpResponse) -> HttpResponse:
    """Tells the page's script to animate the new plays before it swaps these partials in."""
    response["Table-Update"] = "true"
    return response

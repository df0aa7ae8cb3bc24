from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from game.players import channel_groups
from game.players.forms import NoticesForm
from game.players.identity import get_player_id
from game.web.types import Request

from . import services


@require_http_methods(["GET", "HEAD", "POST"])
def waiting(request: Request) -> HttpResponse:
    """A POST dismisses one."""
    asked = NoticesForm.read(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST":
        _dismiss(get_player_id(request), asked["dismiss"] or 0)
    if not request.htmx:
        return redirect(asked["next"])
    return render(request, "players/_calls.html", calls_for(request, asked["next"]))


def _dismiss(player_id: UUID, key: int) -> None:
    """It expires, and the row stays: only that says whom a challenge's table is for."""
    if services.waiting_for(player_id).filter(pk=key).update(expires_at=timezone.now()):
        channel_groups.tell(player_id, {"type": channel_groups.NOTICES_CHANGED})


def calls_for(request: HttpRequest, here: str) -> dict[str, object]:
    """For `_calls.html`. A notice that leads to the page that asks is left out."""
    rows = services.waiting_for(get_player_id(request)).exclude(path=here)
    return {"calls": list(rows[: services.SHOWN]), "here": here, "now": timezone.now()}

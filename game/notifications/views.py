from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from game.players.identity import get_player_id
from game.web.forms import clean_or_400
from game.web.types import Request

from .forms import NoticesForm
from .models import Notice
from .push.queue import cancel_pushes
from .services import delete_notices

MAX_SHOWN = 3


@require_http_methods(["GET", "HEAD", "POST"])
def notices(request: Request) -> HttpResponse:
    """The player's notices. A POST dismisses one."""
    asked = clean_or_400(NoticesForm(request.POST if request.method == "POST" else request.GET))
    if request.method == "POST":
        delete_notices(Notice.objects.filter(to=get_player_id(request), pk=asked["dismiss"] or 0))
    if not request.htmx:
        return redirect(asked["next"])
    if asked["seen"]:
        cancel_pushes(get_player_id(request))
    return render(
        request, "notifications/_notices.html", get_notices_context(request, asked["next"])
    )


def get_notices_context(request: HttpRequest, here: str) -> dict[str, object]:
    """The context of the list of notices, without one that links to the current page."""
    rows = Notice.objects.active_for(get_player_id(request)).exclude(path=here)
    return {"active_notices": list(rows[:MAX_SHOWN]), "here": here, "now": timezone.now()}

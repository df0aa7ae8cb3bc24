from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from game.web.requests import Request

from .. import notices
from ..forms import NoticesForm
from ..guests import guest_id


@require_http_methods(["GET", "HEAD", "POST"])
def waiting(request: Request) -> HttpResponse:
    """A POST dismisses one."""
    asked = NoticesForm.read(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST":
        notices.delete(notices.waiting_for(guest_id(request)).filter(pk=asked["dismiss"] or 0))
    if not request.htmx:
        return redirect(asked["next"])
    return render(request, "players/_calls.html", calls_for(request, asked["next"]))


def calls_for(request: HttpRequest, here: str) -> dict[str, object]:
    """For `_calls.html`. A notice that leads to the page that asks is left out."""
    rows = notices.waiting_for(guest_id(request)).exclude(path=here)
    return {"calls": list(rows[: notices.SHOWN]), "here": here, "now": timezone.now()}

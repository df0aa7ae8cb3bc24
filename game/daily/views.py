from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.players.guests import enrol, guest_id
from game.players.limits import Limit
from game.players.links import next_path
from game.players.names import clean_name
from game.players.refusals import Refusal
from game.tables.loaders import NoSuchTable, visible_match
from game.tables.services.opening import NEW_TABLES

from . import attempts, clock, day_page
from .addresses import day_in, month_in
from .history import history_of
from .models import Attempt, Day
from .outcome import RESIGNED

NAMINGS = Limit("namings", per_guest=20, per_address=600, seconds=600)


@require_http_methods(["GET", "HEAD", "POST"])
def day(request: HttpRequest, text: str | None = None) -> HttpResponse:
    when = None if text is None else day_in(text)
    if request.method == "POST":
        NEW_TABLES.spend(request)
        return redirect(attempts.begin(enrol(request), when, practise="practice" in request.POST))
    when = when or clock.today()
    # A result that is waiting for par asks again and again, so that answer is cheap.
    if "HX-Request" in request.headers and Day.objects.filter(date=when, par=None).exists():
        return HttpResponse(status=204)
    return render(request, "daily/day.html", day_page.context_of(request, when))


@require_safe
def result(request: HttpRequest, code: str) -> HttpResponse:
    """From a table to the page of its own day, which by now may not be today."""
    if (attempt := Attempt.objects.filter(match=visible_match(request, code)).first()) is None:
        raise NoSuchTable
    return redirect("daily-day", attempt.day_id)


@require_safe
def archive(request: HttpRequest, text: str | None = None) -> HttpResponse:
    history = history_of(guest_id(request))
    first = history.today.replace(day=1) if text is None else month_in(text)
    before, after = _month_of(first - clock.ONE_DAY), _month_of(first + 31 * clock.ONE_DAY)
    context = {
        "RESIGNED": RESIGNED,
        "history": history,
        "month": first,
        "weekdays": clock.week_of(first),
        "before": before if first > clock.FIRST_DAY else None,
        "after": after if after <= history.today else None,
    }
    return render(request, "daily/archive.html", context)


def _month_of(when: date) -> date:
    return when.replace(day=1)


@require_POST
def world_name(request: HttpRequest) -> HttpResponse:
    listed = "off" not in request.POST
    try:
        name = clean_name(request.POST.get("name", "")) if listed else ""
        NAMINGS.spend(request)
    except Refusal as refusal:
        messages.warning(request, refusal.message)
    else:
        attempts.set_listed(enrol(request, name), listed)
        done = (
            _("You are on the world list by name.") if listed else _("You are off the world list.")
        )
        messages.info(request, done)
    return redirect(next_path(request))

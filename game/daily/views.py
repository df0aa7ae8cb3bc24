from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.players import permissions
from game.players.identity import get_or_create_player, get_player, get_player_id
from game.players.throttling import RateLimit
from game.tables.loaders import NoSuchTable, get_visible_match
from game.tables.services.creation import NEW_TABLES
from game.web.exceptions import Refusal
from game.web.flash import keep_typed
from game.web.forms import clean_or_400
from game.web.types import Request

from . import attempts, clock, day_page
from .forms import BeginForm, WorldListForm
from .history import history_of
from .models import Attempt, Day
from .results import RESIGNED
from .url_dates import day_in, month_in

NAMINGS = RateLimit("namings", per_player=20, per_ip=600, seconds=600)


@require_http_methods(["GET", "HEAD", "POST"])
def day(request: Request, text: str | None = None) -> HttpResponse:
    when = None if text is None else day_in(text)
    if request.method == "POST":
        NEW_TABLES.spend(request)
        practise = clean_or_400(BeginForm(request.POST))["practice"]
        return redirect(attempts.begin(get_or_create_player(request), when, practise))
    when = when or clock.today()
    # A result that is waiting for par asks again and again, so that answer is cheap.
    if request.htmx and Day.objects.filter(date=when, par=None).exists():
        return HttpResponse(status=204)
    return render(request, "daily/day.html", day_page.context_of(request, when))


@require_safe
def result(request: HttpRequest, code: str) -> HttpResponse:
    """From a table to the page of its own day, which by now may not be today."""
    if (attempt := Attempt.objects.filter(match=get_visible_match(request, code)).first()) is None:
        raise NoSuchTable
    return redirect("daily-day", attempt.day_id)


@require_safe
def archive(request: HttpRequest, text: str | None = None) -> HttpResponse:
    history = history_of(get_player_id(request))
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
    form = WorldListForm(request.GET.dict() | request.POST.dict())
    try:
        asked = form.accepted()
        if name := asked.get("name"):
            permissions.admit(get_player(request), name)
        NAMINGS.spend(request)
    except Refusal as refusal:
        messages.warning(request, refusal.message)
        keep_typed(request, "name", form.values.get("name", ""))
    else:
        listed = asked.get("name", "")
        attempts.set_listed(get_or_create_player(request, listed), listed)
        done = (
            _("You are on the world list by name.") if listed else _("You are off the world list.")
        )
        messages.info(request, done)
    return redirect(form.cleaned_data["next"])

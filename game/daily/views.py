from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from game.players import permissions
from game.players.identity import get_or_create_player, get_player, get_player_id
from game.players.throttling import RateLimit
from game.tables.loaders import NoSuchTable, get_visible_match
from game.tables.services.creation import NEW_TABLES
from game.web.forms import clean_or_400
from game.web.types import Request

from . import attempts, clock, day_page
from .forms import BeginForm, WorldListForm
from .history import get_history
from .models import Attempt, Day
from .url_dates import parse_day, parse_month

NAME_CHANGES = RateLimit("namings", per_player=20, per_ip=600, seconds=600)


@require_http_methods(["GET", "HEAD", "POST"])
def day(request: Request, text: str | None = None) -> HttpResponse:
    when = None if text is None else parse_day(text)
    if request.method == "POST":
        NEW_TABLES.spend(request)
        practise = clean_or_400(BeginForm(request.POST))["practice"]
        return redirect(attempts.begin(get_or_create_player(request), when, practise))
    when = when or clock.today()
    # A result page polls until par is known, so this answer must be cheap.
    if request.htmx and Day.objects.filter(date=when, par=None).exists():
        return HttpResponse(status=204)
    return render(request, "daily/day.html", day_page.get_context(request, when))


@require_safe
def result(request: Request, code: str) -> HttpResponse:
    """Redirects from a match to its day's page. For htmx, renders the player's own result."""
    if (attempt := Attempt.objects.filter(match=get_visible_match(request, code)).first()) is None:
        raise NoSuchTable
    if not request.htmx:
        return redirect("daily-day", attempt.day_id)
    # Par reveals how good the cards are, so it is only for the player who has finished.
    if attempt.player_id != get_player_id(request) or not attempt.is_finished:
        return HttpResponse(status=204)
    if "waiting" in request.GET and Day.objects.filter(date=attempt.day_id, par=None).exists():
        return HttpResponse(status=204)
    return render(request, "daily/_summary.html", day_page.get_summary_context(request, attempt))


@require_safe
def archive(request: HttpRequest, text: str | None = None) -> HttpResponse:
    history = get_history(get_player_id(request))
    first = history.today.replace(day=1) if text is None else parse_month(text)
    before, after = (
        _first_of_month(first - clock.ONE_DAY),
        _first_of_month(first + 31 * clock.ONE_DAY),
    )
    context = {
        "history": history,
        "month": first,
        "weekdays": clock.week_containing(first),
        "before": before if first > clock.FIRST_DAY else None,
        "after": after if after <= history.today else None,
    }
    return render(request, "daily/archive.html", context)


def _first_of_month(when: date) -> date:
    return when.replace(day=1)


@require_http_methods(["GET", "HEAD", "POST"])
def world_list(request: HttpRequest) -> HttpResponse:
    """Saves the player's choice about the world list. A form with errors gets a page of its own."""
    if request.method != "POST":
        return redirect("daily")
    form = WorldListForm(request.GET.dict() | request.POST.dict())
    if form.is_valid():
        with form.catch_refusal():
            name = "" if form.cleaned_data["off"] else form.cleaned_data["name"]
            if name:
                permissions.admit(get_player(request), name)
            NAME_CHANGES.spend(request)
            attempts.set_listed(get_or_create_player(request, name), name)
            done = (
                _("You are on the world list by name.")
                if name
                else _("You are off the world list.")
            )
            messages.info(request, done)
            return redirect(form.cleaned_data["next"])
    return render(request, "daily/world_list.html", {"world_form": form}, status=form.status)

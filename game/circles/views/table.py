"""A circle's permanent table, its settings and its calendar file."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from game.players.forms import NameForm
from game.players.identity import get_player_id
from game.tables.loaders import get_visible_match
from game.tables.services.creation import NEW_TABLES
from game.tables.timing import CLOCKS
from game.web.exceptions import Refusal
from game.web.forms import Form, posted, time_zones
from game.web.links import shareable
from game.web.types import Request

from .. import calendars, seating, services, stats
from ..forms import CircleSettingsForm
from ..keep_table import keep_table
from ..loaders import CIRCLE_CHANGES, get_circle
from ..models import Circle, Member, display_names
from .membership import join_with_form


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: Request, code: str) -> HttpResponse:
    """A POST seats a member, or lets someone new join the circle."""
    if request.htmx and request.method == "GET":
        return _poll(request, code)
    circle = get_circle(request, code)
    member = circle.get_member(get_player_id(request))
    if member is None:
        return _join(request, circle)
    # A second tap on the form for joining must not seat them, since the first did not.
    if "name" in request.POST:
        return redirect(circle.get_table_url())
    form = Form(posted(request))
    if form.is_valid():
        with form.catch_refusal():
            NEW_TABLES.spend(request)
            return redirect("table", seating.sit(member))
    settings = circle.get_settings()
    context = _open_tables_context(member) | {
        "form": form,
        "settings": settings,
        "link": shareable(request, circle.get_table_url()),
        "next_time": calendars.next_time(settings, timezone.now()),
        "record": stats.get_stats(circle, display_names(circle.members.active())),
        "is_maker": circle.maker_id == member.player_id,
    }
    return render(request, "circles/table.html", context, status=form.status)


def _join(request: HttpRequest, circle: Circle) -> HttpResponse:
    form = NameForm.for_visitor(request)
    if form.is_bound and join_with_form(request, circle, form):
        return redirect(circle.get_table_url())
    settings = circle.get_settings()
    context = {"circle": circle, "settings": settings, "form": form, "shared_in": circle.language}
    return render(request, "circles/table_join.html", context, status=form.status)


def _poll(request: HttpRequest, code: str) -> HttpResponse:
    """The page of someone who is no longer a member is reloaded, which stops its polling."""
    with suppress(services.NoSuchCircle):
        if member := get_circle(request, code).get_member(get_player_id(request)):
            return render(request, "circles/_open_tables.html", _open_tables_context(member))
    return HttpResponseClientRefresh()


def _open_tables_context(member: Member) -> dict[str, object]:
    circle, player_id = member.circle, member.player_id
    tables = seating.open_tables(circle)
    own = seating.own_table(tables, player_id)
    return {
        "circle": circle,
        "player_id": player_id,
        "tables": tables,
        "own": own,
        "paused": None if own else seating.paused_table(circle, player_id),
        "return_to": own or seating.just_finished_table(tables, player_id),
    }


@require_http_methods(["GET", "HEAD", "POST"])
def table_settings(request: HttpRequest, code: str) -> HttpResponse:
    circle, player_id = get_circle(request, code), get_player_id(request)
    services.require_maker(circle, player_id)
    settings = circle.get_settings()
    form = CircleSettingsForm(posted(request), initial=CircleSettingsForm.initial_for(settings))
    if form.is_valid():
        with form.catch_refusal():
            CIRCLE_CHANGES.spend(request)
            services.save_settings(circle, player_id, form.model_values())
            messages.success(request, _("Saved. The next table that opens will play this way."))
            return redirect(circle.get_table_url())
    context = {"circle": circle, "settings": settings, "form": form, "clocks": CLOCKS}
    context |= {"weekdays": WEEKDAYS, "zones": time_zones()}
    return render(request, "circles/settings.html", context, status=form.status)


@require_safe
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    """For anyone with the link, since a calendar program has no cookie."""
    circle, now = get_circle(request, code), timezone.now()
    settings = circle.get_settings()
    if (start := calendars.next_time(settings, now)) is None:
        raise Refusal(_("This circle has no weekly time."), 404)
    link = shareable(request, circle.get_table_url())
    return HttpResponse(
        calendars.calendar_file(settings, start, link, request.get_host(), now),
        "text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="cuarenta.ics"'},
    )


@require_safe
def from_match(request: HttpRequest, code: str) -> HttpResponse:
    """Leads from a match to its circle. Someone who is not a member must not learn its link."""
    own = Member.objects.active().filter(player=get_player_id(request))
    member = own.filter(circle__matches__match=get_visible_match(request, code)).first()
    if member is None:
        message = _("That page is for the circle’s members. Ask one of them for its link.")
        raise Refusal(message, 403)
    return redirect(member.circle.get_table_url())


@require_POST
def keep(request: HttpRequest, code: str) -> HttpResponse:
    CIRCLE_CHANGES.spend(request)
    circle = keep_table(get_visible_match(request, code).code, get_player_id(request))
    if circle.maker_id == get_player_id(request):
        message = _("This table is now your circle. Find it on the home page and under Friends.")
        messages.success(request, message)
    return redirect(circle.get_table_url())

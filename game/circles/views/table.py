from contextlib import suppress

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from game.daily.models import Circle, Member
from game.players.forms import NameForm
from game.players.identity import get_or_create_player, get_player_id
from game.tables.loaders import get_visible_match
from game.tables.services.creation import NEW_TABLES
from game.tables.timing import CLOCKS
from game.web.exceptions import Refusal
from game.web.links import shareable, url
from game.web.types import Request

from .. import calendars, seating, services, standings
from ..forms import CustomForm, zones
from ..loaders import CHANGES, circle_at
from ..models import Custom
from ..stats import record_of


def _member(request: HttpRequest, circle: Circle) -> Member | None:
    return services.memberships().filter(circle=circle, player=get_player_id(request)).first()


def _custom(circle: Circle) -> Custom:
    return Custom.objects.filter(circle=circle).first() or Custom(circle=circle)


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: Request, code: str) -> HttpResponse:
    """A POST sits down or, from someone new, joins the circle."""
    if request.htmx and request.method == "GET":
        return _poll(request, code)
    circle, form = circle_at(request, code), NameForm.for_visitor(request)
    member = _member(request, circle)
    if request.method == "POST":
        try:
            return redirect(_come_in(request, circle, member, form))
        except Refusal as refusal:
            form.refused(refusal)
    custom = _custom(circle)
    context: dict[str, object] = {"circle": circle, "custom": custom, "form": form}
    if member is None:
        context["shared_in"] = circle.language
        return render(request, "circles/invitation.html", context, status=form.status)
    names = standings.names_of(services.memberships().filter(circle=circle))
    context |= _now(circle, member) | {
        "link": shareable(request, url("circle-table", circle.code)),
        "next_time": calendars.next_time(custom, timezone.now()),
        "record": record_of(circle, names),
        "is_maker": circle.maker_id == member.player_id,
    }
    return render(request, "circles/table.html", context, status=form.status)


def _poll(request: HttpRequest, code: str) -> HttpResponse:
    """The page of someone who is out of the circle reloads, and so stops asking."""
    with suppress(services.NoSuchCircle):
        circle = circle_at(request, code)
        if member := _member(request, circle):
            return render(request, "circles/_now.html", _now(circle, member))
    return HttpResponseClientRefresh()


def _now(circle: Circle, member: Member) -> dict[str, object]:
    tables, player_id = seating.tables_of(circle), member.player_id
    own = seating.own_table(tables, player_id)
    paused = None if own else seating.paused_table(circle, player_id)
    context = {
        "circle": circle,
        "player_id": player_id,
        "tables": tables,
        "own": own,
        "paused": paused,
    }
    return context | {"way_back": own or seating.company_of(tables, player_id)}


def _come_in(request: HttpRequest, circle: Circle, member: Member | None, form: NameForm) -> str:
    if member:
        NEW_TABLES.spend(request)
        # A second tap on the newcomer's button must not seat them where the first did not.
        if "name" not in request.POST:
            return url("table", seating.sit(member))
    else:
        name = form.accepted()["name"]
        CHANGES.spend(request, circle.code)
        services.join(circle, get_or_create_player(request, name), name)
    return url("circle-table", circle.code)


@require_http_methods(["GET", "HEAD", "POST"])
def customs(request: HttpRequest, code: str) -> HttpResponse:
    circle = circle_at(request, code)
    if circle.maker_id != get_player_id(request):
        raise Refusal(_("Only the circle’s maker can do that."), 403)
    custom = _custom(circle)
    form = CustomForm(request.POST) if request.method == "POST" else CustomForm.showing(custom)
    if form.is_bound:
        try:
            asked = form.accepted()
            CHANGES.spend(request)
        except Refusal as refusal:
            form.refused(refusal)
        else:
            values = {name: asked[name] for name in ("clock", "weekday", "time", "zone")}
            values |= {"rules": asked["rules"].options(), "size": asked["seats"]}
            Custom.objects.get_or_create(circle=circle)
            Custom.objects.filter(circle=circle).update(**values, revision=F("revision") + 1)
            messages.success(request, _("Saved. The next table that opens will play this way."))
            return redirect("circle-table", circle.code)
    context = {"circle": circle, "custom": custom, "form": form, "clocks": CLOCKS}
    context |= {"weekdays": WEEKDAYS, "zones": zones()}
    return render(request, "circles/customs.html", context, status=form.status)


@require_safe
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    """For anyone with the link, since a calendar program has no cookie."""
    circle, now = circle_at(request, code), timezone.now()
    custom = _custom(circle)
    if (start := calendars.next_time(custom, now)) is None:
        raise Refusal(_("This circle has no weekly time."), 404)
    link = shareable(request, url("circle-table", circle.code))
    return HttpResponse(
        calendars.calendar_file(custom, start, link, request.get_host(), now),
        "text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="cuarenta.ics"'},
    )


@require_safe
def way_back(request: HttpRequest, code: str) -> HttpResponse:
    """A guest at one of its tables is not given the circle's link."""
    own = services.memberships().filter(player=get_player_id(request))
    member = own.filter(circle__sittings__match=get_visible_match(request, code)).first()
    if member is None:
        raise Refusal(
            _("That page is for the circle’s members. Ask one of them for its link."), 403
        )
    return redirect("circle-table", member.circle.code)

"""The list of a player's circles, a circle's standings, and joining and leaving it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts.signup_prompt import may_offer
from game.daily import clock
from game.daily.url_dates import parse_day
from game.players.forms import NameForm
from game.players.identity import get_or_create_player, get_player_id
from game.tables.models import Seat, Status
from game.web.forms import clean_or_400
from game.web.links import shareable

from .. import services, standings
from ..forms import CircleForm, RemoveMemberForm
from ..loaders import CIRCLE_CHANGES, get_circle
from ..models import Circle, display_names

#: A larger circle's standings show this many, and the player, until all are asked for.
ROWS_SHOWN = 20


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    form = CircleForm.for_visitor(request)
    if form.is_valid():
        with form.catch_refusal():
            CIRCLE_CHANGES.spend(request)
            name, title = form.cleaned_data["name"], form.cleaned_data["title"]
            return redirect(services.create(get_or_create_player(request, name), name, title))
    context = {
        "circles": standings.day_standings_by_circle(get_player_id(request), clock.today()),
        "form": form,
    }
    return render(request, "circles/index.html", context, status=form.status)


@require_safe
def detail(request: HttpRequest, code: str, text: str | None = None) -> HttpResponse:
    circle, player_id, today = get_circle(request, code), get_player_id(request), clock.today()
    day = today if text is None else parse_day(text)
    members = list(circle.members.active())
    own = next((member for member in members if member.player_id == player_id), None)
    if own is None:
        return _render_join(request, circle, NameForm.for_visitor(request))
    week, names = clock.week_containing(day), display_names(members)
    results = standings.load_results(members, week[0], week[-1])
    context = {
        "circle": circle,
        "link": shareable(request, circle.get_absolute_url()),
        "day": day,
        "number": clock.day_number(day),
        "is_today": day == today,
        "before": day - clock.ONE_DAY if day > clock.FIRST_DAY else None,
        "after": day + clock.ONE_DAY if day < today else None,
        "lines": standings.day_standings(members, results, day, player_id),
        "week": week,
        "rows_shown": len(members) if "all" in request.GET else ROWS_SHOWN,
        "short_list": ROWS_SHOWN,
        "week_lines": standings.week_standings(members, results, week, player_id),
        "points": (standings.WIN_POINTS, standings.LOSS_POINTS),
        "name_form": NameForm(initial={"name": own.name}),
        "offers_account": may_offer(request) and _has_finished_a_match(player_id),
        "is_maker": circle.maker_id == player_id,
        "others": [(each.pk, names[each.player_id]) for each in members if each != own],
    }
    return render(request, "circles/detail.html", context)


def _has_finished_a_match(player_id: UUID) -> bool:
    return Seat.objects.filter(player=player_id, match__status=Status.FINISHED).exists()


def _render_join(request: HttpRequest, circle: Circle, form: NameForm) -> HttpResponse:
    size = circle.members.active().count()
    context = {"circle": circle, "size": size, "form": form, "shared_in": circle.language}
    return render(request, "circles/join.html", context, status=form.status)


def join_with_form(request: HttpRequest, circle: Circle, form: NameForm) -> bool:
    """False if the form has errors to show."""
    if form.is_valid():
        with form.catch_refusal():
            CIRCLE_CHANGES.spend(request, circle.code)
            name = form.cleaned_data["name"]
            services.join(circle, get_or_create_player(request, name), name)
    return not form.errors


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A form with errors is shown at this URL, so a change of language comes here with a GET."""
    circle, form = get_circle(request, code), NameForm.for_visitor(request)
    if join_with_form(request, circle, form):
        return redirect(circle)
    return _render_join(request, circle, form)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    services.leave(get_circle(request, code), get_player_id(request))
    messages.info(request, _("You have left the circle."))
    return redirect("circles")


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    circle = get_circle(request, code)
    member_id = clean_or_400(RemoveMemberForm(request.POST))["member"]
    services.remove(circle, get_player_id(request), member_id)
    messages.info(request, _("They are out of the circle, and its link no longer lets them in."))
    return redirect(circle)


@require_POST
def change_link(request: HttpRequest, code: str) -> HttpResponse:
    CIRCLE_CHANGES.spend(request)
    circle = services.change_link(get_circle(request, code), get_player_id(request))
    messages.info(request, _("The circle has a new link. The old one now works only for members."))
    return redirect(circle)

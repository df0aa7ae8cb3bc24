from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts.signup_prompt import may_offer
from game.daily import clock
from game.daily.forms import CircleForm, RemovalForm
from game.daily.models import Circle
from game.daily.results import RESIGNED
from game.daily.url_dates import day_in
from game.players.forms import NameForm
from game.players.identity import get_or_create_player, get_player_id
from game.tables.models import Seat, Status
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.links import shareable

from .. import services, standings
from ..loaders import CHANGES, circle_at


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    form = CircleForm.for_visitor(request)
    if form.is_bound:
        try:
            asked = form.accepted()
            CHANGES.spend(request)
            name = asked["name"]
            return redirect(
                services.make(get_or_create_player(request, name), name, asked["title"])
            )
        except Refusal as refusal:
            form.refused(refusal)
    context = {
        "circles": standings.day_tables(get_player_id(request), clock.today()),
        "form": form,
        "max_circles": services.MAX_CIRCLES,
        "max_members": services.MAX_MEMBERS,
    }
    return render(request, "daily/circles.html", context, status=form.status)


@require_safe
def page(request: HttpRequest, code: str, text: str | None = None) -> HttpResponse:
    circle, player_id, today = circle_at(request, code), get_player_id(request), clock.today()
    when = today if text is None else day_in(text)
    members = list(services.memberships().filter(circle=circle))
    if all(member.player_id != player_id for member in members):
        return _invitation(request, circle, NameForm.for_visitor(request))
    week = clock.week_of(when)
    results = standings.results_of(members, week[0], week[-1])
    names = standings.names_of(members)
    context = {
        "RESIGNED": RESIGNED,
        "circle": circle,
        "link": shareable(request, circle.get_absolute_url()),
        "day": when,
        "number": clock.number_of(when),
        "is_today": when == today,
        "before": when - clock.ONE_DAY if when > clock.FIRST_DAY else None,
        "after": when + clock.ONE_DAY if when < today else None,
        "lines": standings.day_table(members, results, when, player_id),
        "week": week,
        "week_lines": standings.week_table(members, results, week, player_id),
        "points": (standings.WIN_POINTS, standings.LOSS_POINTS),
        "my_name": next(member.name for member in members if member.player_id == player_id),
        "offers_account": may_offer(request) and _has_finished_a_match(player_id),
        "is_maker": circle.maker_id == player_id,
        "others": [
            (each.pk, names[each.player_id]) for each in members if each.player_id != player_id
        ],
    }
    return render(request, "daily/circle.html", context)


def _has_finished_a_match(player_id: UUID) -> bool:
    return Seat.objects.filter(player=player_id, match__status=Status.FINISHED).exists()


def _invitation(request: HttpRequest, circle: Circle, form: NameForm) -> HttpResponse:
    context = {
        "circle": circle,
        "size": services.memberships().filter(circle=circle).count(),
        "form": form,
        "shared_in": circle.language,
    }
    return render(request, "daily/invitation.html", context, status=form.status)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A refused form stays at this address, so a reload or a change of language comes here too."""
    circle = circle_at(request, code)
    if request.method == "POST":
        form = NameForm.for_visitor(request)
        try:
            name = form.accepted()["name"]
            CHANGES.spend(request, circle.code)
            services.join(circle, get_or_create_player(request, name), name)
        except Refusal as refusal:
            return _invitation(request, circle, form.refused(refusal))
    return redirect(circle)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    services.leave(circle_at(request, code), get_player_id(request))
    messages.info(request, _("You have left the circle."))
    return redirect("circles")


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    circle = circle_at(request, code)
    services.remove(
        circle, get_player_id(request), clean_or_400(RemovalForm(request.POST))["member"]
    )
    messages.info(request, _("They are out of the circle, and its link no longer lets them in."))
    return redirect(circle)


@require_POST
def change_link(request: HttpRequest, code: str) -> HttpResponse:
    CHANGES.spend(request)
    circle = services.change_link(circle_at(request, code), get_player_id(request))
    messages.info(request, _("The circle has a new link. The old one now works only for members."))
    return redirect(circle)

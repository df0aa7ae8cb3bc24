from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from game.accounts.services import account_of
from game.lobby.level_suggestion import suggest_level
from game.players import permissions
from game.players.identity import get_or_create_player, get_player, get_player_id
from game.players.throttling import RateLimit
from game.ratings.views import required_account
from game.tables.codes import new_code
from game.tables.models import Match
from game.web.codes import find_by_code
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.links import in_my_language, shareable, url
from game.web.types import Request

from . import notifications, services
from .forms import PartnerForm, SeekForm, WaitForm
from .matchmaker import CLOCK
from .models import Seek

SEEKS = RateLimit("seeks", per_player=60, per_ip=2000, seconds=600)


@require_http_methods(["GET", "HEAD", "POST"])
def seek(request: Request) -> HttpResponse:
    """A GET is the wait, which leads to the table; without a seek, it is the form."""
    permissions.require_public_site()
    player_id = get_player_id(request)
    if request.method == "POST":
        form = SeekForm(request.POST)
        try:
            return _ask(request, form.accepted())
        except Refusal as refusal:
            return _form_page(request, form.refused(refusal))
    seeks = Seek.objects.filter(player=player_id).select_related("match")
    in_sight = not clean_or_400(WaitForm(request.GET))["hidden"]
    own = seeks.first()
    if own and not own.match and services.keep_alive(player_id, in_sight):
        if own.call:
            services.ALARM.ring_at()
        if request.htmx:
            return render(request, "pairing/_wait.html", _waiting(request, own))
        return render(
            request, "pairing/wait.html", _waiting(request, own) | {"run": suggest_level(player_id)}
        )
    if own and not own.match:
        # It has lapsed, unless its table opened just now.
        own = seeks.first()
    table = services.table_to_show(player_id, own)
    if request.htmx:
        # Only a page that was waiting asks in this way, and it may ask twice.
        table = table or (own.match if own else None)
        return HttpResponseClientRedirect(
            table.get_absolute_url() if table else url("seek") + "?lapsed=1"
        )
    if table:
        return _onward(request, table)
    notifications.withdraw(player_id)
    last = (
        {"name": own.name, "seats": own.seats, "rated": own.rated} if own else _first_time(request)
    )
    return _form_page(request, SeekForm(initial=last | request.GET.dict()))


def _first_time(request: HttpRequest) -> dict[str, Any]:
    player, account = get_player(request), account_of(request)
    return {"name": (player.own_name if player else "") or (account.username if account else "")}


def _ask(request: HttpRequest, asked: dict[str, Any]) -> HttpResponse:
    SEEKS.spend(request)
    if asked["rated"]:
        required_account(request)
    name, party = asked["name"], ""
    if asked["again"] and (last := Seek.objects.filter(player=get_player_id(request)).first()):
        name = last.name
        is_the_same = (last.seats, last.rated) == (asked["seats"], asked["rated"])
        party = services.lasting_party(last) if is_the_same else ""
    player = get_or_create_player(request, name)
    if asked["together"]:
        earlier = services.open_seeks().filter(player=player, rated=asked["rated"])
        party = earlier.values_list("party", flat=True).first() or new_code()
    seats = 4 if party else asked["seats"]
    return _onward(request, services.seek(player, name, seats, asked["rated"], party))


def _onward(request: HttpRequest, table: Match | None) -> HttpResponse:
    """To the wait, or to their table. One that is not new is not what they asked for."""
    if table and table.created_at < timezone.now() - services.LIFE:
        text = _("You are still in this match. Finish it, or resign in Settings, to find another.")
        messages.info(request, text)
    return redirect(table or "seek")


def _form_page(request: HttpRequest, form: SeekForm) -> HttpResponse:
    context = {"form": form, "account": account_of(request), "clock": CLOCK}
    return render(
        request, "pairing/seek.html", context | _crowd(get_player_id(request)), status=form.status
    )


def _crowd(player_id: UUID, party: str = "") -> dict[str, Any]:
    others = services.others_looking(player_id, party)
    pools = list(
        others.values_list("seats", "rated").annotate(Count("pk")).order_by("seats", "rated")
    )
    looking = sum(count for *_terms, count in pools)
    return {"pools": pools, "looking": looking, "playing": services.people_playing()}


def _waiting(request: HttpRequest, own: Seek) -> dict[str, Any]:
    waited = timezone.now() - own.since
    partner = services.partners_of(own).first() if own.party else None
    link = shareable(request, url("seek-with", own.party)) if own.party and not partner else ""
    return _crowd(own.pk, own.party) | {
        "own": own,
        "partner": partner,
        "link": link and in_my_language(link),
        "lost_partner": link and notifications.has_lost_a_partner(own.pk),
        "delay": max(0, round(-waited.total_seconds())),
        "may_take_bots": own.seats == 4 and waited > services.BOTS_AFTER,
        # A function, since a poll seldom needs the query.
        "account": partial(account_of, request),
    }


@require_POST
def alive(request: HttpRequest) -> HttpResponse:
    """From any page but the waiting one, and from that one as it goes."""
    player_id = get_player_id(request)
    if not services.keep_alive(player_id, looking=False):
        notifications.has_lapsed(player_id)
    return HttpResponse(status=204)


@require_POST
def with_bots(request: HttpRequest) -> HttpResponse:
    if services.open_seeks().filter(player=get_player_id(request)).exists():
        services.accept_bots(get_player_id(request))
    return redirect("seek")


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    """Too late, it leads to the table, where the others are waiting."""
    services.stop(get_player_id(request))
    if table := services.table_of(get_player_id(request)):
        messages.info(request, _("Your match had already begun. You can leave it from Settings."))
    return redirect(table or "home")


@require_http_methods(["GET", "HEAD", "POST"])
def partner(request: HttpRequest, code: str) -> HttpResponse:
    permissions.require_public_site()
    player_id, found = get_player_id(request), find_by_code(Seek.objects.all(), code, "party")
    party = found.party if found else ""
    if party and Seek.objects.filter(player=player_id, party=party).exists():
        return redirect("seek")
    friend = services.partner_in(party, player_id)
    form = PartnerForm(
        request.POST if request.method == "POST" else None, initial=_first_time(request)
    )
    if form.is_bound:
        try:
            name = form.accepted()["name"]
            SEEKS.spend(request, party)
            if friend.rated:
                required_account(request)
            return _onward(
                request, services.join_party(get_or_create_player(request, name), name, party)
            )
        except Refusal as refusal:
            form.refused(refusal)
    context = {"form": form, "friend": friend, "account": account_of(request), "clock": CLOCK}
    return render(request, "pairing/partner.html", context, status=form.status)

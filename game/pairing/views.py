from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.forms import model_to_dict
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
from game.web.forms import clean_or_400, posted
from game.web.links import in_my_language, shareable, url
from game.web.types import Request

from . import services
from .forms import PartnerForm, SeekForm, WaitForm
from .matchmaker import CLOCK
from .models import Seek

SEEKS = RateLimit("seeks", per_player=60, per_ip=2000, seconds=600)


@require_http_methods(["GET", "HEAD", "POST"])
def seek(request: Request) -> HttpResponse:
    """The form, or for a player who is already looking, the waiting page and then the table."""
    permissions.require_public_site()
    player_id = get_player_id(request)
    if request.method == "POST":
        form = SeekForm(request.POST)
        if form.is_valid():
            with form.catch_refusal():
                return _redirect_onward(request, _start_seek(request, form.cleaned_data))
        return _render_form(request, form)
    seeks = Seek.objects.filter(player=player_id).select_related("match")
    in_sight = not clean_or_400(WaitForm(request.GET))["hidden"]
    own = seeks.first()
    if own and not own.match:
        if services.keep_alive(player_id, in_sight):
            return _render_waiting(request, own)
        # The seek has expired, or its table opened just now.
        own = seeks.first()
    table = services.get_match_to_show(player_id, own)
    if request.htmx:
        # This is the waiting page. It may poll once more after it was sent to the table.
        table = table or (own.match if own else None)
        path = table.get_absolute_url() if table else url("seek") + "?lapsed=1"
        return HttpResponseClientRedirect(path)
    if table:
        return _redirect_onward(request, table)
    services.dismiss_ended_seek(player_id)
    last = model_to_dict(own, ["name", "seats", "rated"]) if own else _get_initial_name(request)
    return _render_form(request, SeekForm(initial=last | request.GET.dict()))


def _get_initial_name(request: HttpRequest) -> dict[str, Any]:
    player, account = get_player(request), account_of(request)
    return {"name": (player.own_name if player else "") or (account.public_name if account else "")}


def _start_seek(request: HttpRequest, data: dict[str, Any]) -> Match | None:
    SEEKS.spend(request)
    if data["rated"]:
        required_account(request)
    name, party = data["name"], ""
    if data["again"] and (last := Seek.objects.filter(player=get_player_id(request)).first()):
        name = last.name
        is_the_same = (last.seats, last.rated) == (data["seats"], data["rated"])
        party = services.get_party_to_keep(last) if is_the_same else ""
    player = get_or_create_player(request, name)
    if data["together"]:
        earlier = Seek.objects.open().filter(player=player, rated=data["rated"])
        party = earlier.values_list("party", flat=True).first() or new_code()
    seats = 4 if party else data["seats"]
    return services.seek(player, name, seats, data["rated"], party)


def _redirect_onward(request: HttpRequest, table: Match | None) -> HttpResponse:
    """Redirects to the player's table, with a message if it is an earlier one, or to the waiting
    page.
    """
    if table and table.created_at < timezone.now() - services.SEEK_TTL:
        text = _("You are still in this match. Finish it, or resign in Settings, to find another.")
        messages.info(request, text)
    return redirect(table or "seek")


def _render_form(request: HttpRequest, form: SeekForm) -> HttpResponse:
    context = {"form": form, "account": account_of(request), "clock": CLOCK}
    context |= _count_players(get_player_id(request))
    return render(request, "pairing/seek.html", context, status=form.status)


def _count_players(player_id: UUID, party: str = "") -> dict[str, Any]:
    others = services.others_looking(player_id, party)
    pools = list(
        others.values_list("seats", "rated").annotate(Count("pk")).order_by("seats", "rated")
    )
    looking = sum(count for *_terms, count in pools)
    return {"pools": pools, "looking": looking, "playing": services.count_people_playing()}


def _render_waiting(request: Request, own: Seek) -> HttpResponse:
    if own.call:
        services.ALARM.ring_at()
    waited = timezone.now() - own.since
    partner = Seek.objects.partners_of(own).first() if own.party else None
    link = shareable(request, url("seek-with", own.party)) if own.party and not partner else ""
    context = _count_players(own.pk, own.party) | {
        "own": own,
        "partner": partner,
        "link": link and in_my_language(link),
        "lost_partner": link and own.partner_left,
        "delay": max(0, round(-waited.total_seconds())),
        "may_take_bots": own.seats == 4 and waited > services.BOTS_AFTER,
        # A function, because a poll seldom needs the query.
        "account": partial(account_of, request),
    }
    if request.htmx:
        return render(request, "pairing/_wait.html", context)
    return render(request, "pairing/wait.html", context | {"run": suggest_level(own.pk)})


@require_POST
def alive(request: HttpRequest) -> HttpResponse:
    """Keeps a seek alive while its player is on another page."""
    player_id = get_player_id(request)
    if not services.keep_alive(player_id, looking=False):
        services.notify_if_expired(player_id)
    return HttpResponse(status=204)


@require_POST
def with_bots(request: HttpRequest) -> HttpResponse:
    if Seek.objects.open().filter(player=get_player_id(request)).exists():
        services.accept_bots(get_player_id(request))
    return redirect("seek")


@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    """If the match has already started, redirects to it, because the others are waiting."""
    services.stop(get_player_id(request))
    if table := services.get_current_match(get_player_id(request)):
        messages.info(request, _("Your match had already begun. You can leave it from Settings."))
    return redirect(table or "home")


@require_http_methods(["GET", "HEAD", "POST"])
def partner(request: HttpRequest, code: str) -> HttpResponse:
    permissions.require_public_site()
    player_id, found = get_player_id(request), find_by_code(Seek.objects.all(), code, "party")
    party = found.party if found else ""
    if party and Seek.objects.filter(player=player_id, party=party).exists():
        return redirect("seek")
    friend = services.get_waiting_partner(party, player_id)
    form = PartnerForm(posted(request), initial=_get_initial_name(request))
    if form.is_valid():
        with form.catch_refusal():
            SEEKS.spend(request, party)
            if friend.rated:
                required_account(request)
            name = form.cleaned_data["name"]
            player = get_or_create_player(request, name)
            return _redirect_onward(request, services.join_party(player, name, party))
    context = {"form": form, "friend": friend, "account": account_of(request), "clock": CLOCK}
    return render(request, "pairing/partner.html", context, status=form.status)

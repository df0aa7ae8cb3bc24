"""Saving settings, and transferring or merging a player between browsers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.web.codes import read_token
from game.web.forms import NextForm, clean_or_400
from game.web.links import qr_code, shareable
from game.web.types import Request

from . import devices, player_data, preferences, transfers
from .forms import MergeForm, SettingsForm
from .identity import get_player, get_player_id
from .throttling import RateLimit

SETTINGS_CHANGES = RateLimit("settings", per_player=120, per_ip=3000, seconds=600)
TRANSFERS = RateLimit("transfers", per_player=20, per_ip=600, seconds=600)


@require_POST
def save_settings(request: HttpRequest) -> HttpResponse:
    """Takes any of the preferences, and the language."""
    asked = clean_or_400(SettingsForm(request.GET.dict() | request.POST.dict()))
    SETTINGS_CHANGES.spend(request)
    preferences.save_choices(request, asked)
    return HttpResponseRedirect(asked["next"])


@require_POST
def offer_transfer(request: Request) -> HttpResponse:
    TRANSFERS.spend(request)
    back = clean_or_400(NextForm(request.GET.dict() | request.POST.dict()))["next"]
    link = shareable(request, reverse("transfer", args=[transfers.offer(request, back)]))
    context = {"link": link, "minutes": transfers.MINUTES, "back": back, "qr_code": qr_code}
    template = "players/_transfer_link.html" if request.htmx else "players/transfer_offer.html"
    return render(request, template, context)


@require_http_methods(["GET", "HEAD", "POST"])
def transfer(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST uses the link up: chat apps and cameras fetch links by themselves."""
    token = read_token(token, transfers.TOKEN_PATTERN)
    if request.method == "POST":
        apart = clean_or_400(MergeForm(request.POST))["apart"]
        return HttpResponseRedirect(transfers.redeem(request, token, apart).destination)
    found, here = transfers.find(token), get_player(request)
    player, has_moved = found.player, transfers.moving_device(found, token) is not None
    if has_moved and here == player:
        return HttpResponseRedirect(found.destination)
    other = here if here and here != player and player_data.has_history(here) else None
    context = {
        "player": player,
        "has_moved": has_moved,
        "back": found.destination if has_moved else reverse("home"),
        "their_account": getattr(player, "account", None),
        "account": getattr(other, "account", None),
        "other": other,
        "summary": player_data.summary(other.id) if other else [],
        "merge_conflicts": player_data.merge_conflicts(other.id, player.id) if other else [],
    }
    return render(request, "players/transfer_confirm.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def bring(request: HttpRequest) -> HttpResponse:
    """After signing in, asks whether to merge the guest who used this browser before."""
    asked = clean_or_400(MergeForm(request.POST if request.method == "POST" else request.GET))
    previous = devices.previous_guest(request)
    if previous is None or asked["apart"]:
        return HttpResponseRedirect(asked["next"])
    if request.method == "POST":
        devices.merge_previous_guest(request)
        messages.success(request, _("Done: what was played in this browser is now yours."))
        return redirect(asked["next"])
    context = {
        "other": previous,
        "summary": player_data.summary(previous.id),
        "merge_conflicts": player_data.merge_conflicts(previous.id, get_player_id(request)),
        "next": asked["next"],
    }
    return render(request, "players/bring.html", context)

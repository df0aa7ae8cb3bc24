from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from game.web.forms import NextForm
from game.web.links import is_local, qr_code, shareable

from . import preferences, transfers
from .forms import SettingsForm
from .guests import become, enrol, guest_id, keep_cookie, player_of
from .limits import Limit

TRANSFERS = Limit("transfers", per_guest=20, per_address=600, seconds=600)


@require_POST
def save_settings(request: HttpRequest) -> HttpResponse:
    """Takes any of the preferences, and the language."""
    asked = SettingsForm.read(request.GET.dict() | request.POST.dict())
    response = HttpResponseRedirect(asked["next"])
    preferences.keep_preferences(request, response, asked)
    if language := asked["language"]:
        keep_cookie(response, settings.LANGUAGE_COOKIE_NAME, language)
    return response


@require_POST
def offer_transfer(request: HttpRequest) -> HttpResponse:
    TRANSFERS.spend(request)
    back = NextForm.read(request.GET.dict() | request.POST.dict())["next"]
    token = transfers.offer(enrol(request), request.COOKIES, back)
    link = shareable(request, reverse("transfer", args=[token]))
    context = {"link": link, "local": is_local(link), "minutes": transfers.MINUTES, "back": back}
    return render(request, "players/transfer_offer.html", context | {"qr_code": qr_code})


@require_http_methods(["GET", "HEAD", "POST"])
def transfer(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST uses the link up: chat apps and cameras fetch links by themselves."""
    if request.method != "POST":
        player, here = transfers.find(token).player, player_of(request)
        context = {"player": player, "merges": here not in (None, player)}
        return render(request, "players/transfer_confirm.html", context)
    redeemed = transfers.redeem(token, guest_id(request))
    become(request, redeemed.player_id)
    response = HttpResponseRedirect(redeemed.destination)
    for name, value in redeemed.cookies.items():
        keep_cookie(response, name, value)
    return response

"""Your matches, results, settings and data."""

import uuid
from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from game.learn import progress
from game.players.guests import become, enrol, guest_id, player_of
from game.players.limits import Limit
from game.players.names import MAX_NAME, clean_name
from game.players.preferences import preferences_of
from game.players.refusals import Refusal
from game.tables.rendering import number_in

from . import profile_data, profile_matches, profile_results

RENAMES = Limit("names", per_guest=30, per_address=600, seconds=600)
DOWNLOADS = Limit("downloads", per_guest=10, per_address=100, seconds=600)


@require_http_methods(["GET", "HEAD", "POST"])
def me(request: HttpRequest) -> HttpResponse:
    """A POST changes the player's name."""
    if request.method != "POST":
        return _profile(request)
    try:
        RENAMES.spend(request)
        enrol(request, clean_name(request.POST.get("name", "")))
    except Refusal as refusal:
        return _profile(request, refusal)
    messages.success(request, _("Saved. Your next matches will have that name."))
    return redirect("me")


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    DOWNLOADS.spend(request)
    in_cookies = {
        "settings": asdict(preferences_of(request.COOKIES)),
        "lessons": sorted(progress.progress_of(request).done),
    }
    return JsonResponse(
        profile_data.export(guest_id(request)) | in_cookies,
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="cuarenta-data.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or request.POST.get("confirm") != "on":
        unconfirmed = request.method == "POST"
        context = {"unconfirmed": unconfirmed}
        return render(request, "pages/me_delete.html", context, status=400 if unconfirmed else 200)
    profile_data.erase(guest_id(request))
    become(request, uuid.uuid4())
    messages.success(request, _("Your data has been deleted."))
    response = redirect("me")
    response.delete_cookie(progress.COOKIE)
    return response


def _profile(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    guest, player = guest_id(request), player_of(request)
    name = player.name if player else ""
    context = {
        "typed": request.POST.get("name", name),
        "problem": refusal.message if refusal else "",
        "max_name": MAX_NAME,
        "playing": profile_matches.in_progress(guest, number_in(request.GET, "playing") or 1),
        "finished": profile_matches.finished(guest, number_in(request.GET, "page") or 1),
        "totals": profile_results.totals(guest),
        "levels": profile_results.against_levels(guest),
        "friends": profile_results.with_friends(guest),
        "history": profile_results.history(guest),
    }
    return render(request, "pages/me.html", context, status=refusal.status if refusal else 200)

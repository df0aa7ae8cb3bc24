"""The pages under "You": matches, settings, account and data."""

from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts.services import account_of
from game.learn import progress
from game.lobby.last_options import INVITE, PLAY
from game.players import devices, erasure, player_data, preferences
from game.players.forms import NameForm
from game.players.identity import (
    get_identity,
    get_or_create_player,
    get_player,
    get_player_id,
)
from game.players.models import Player
from game.players.names import MAX_NAME
from game.players.preferences import get_preferences
from game.players.throttling import RateLimit
from game.ratings import leaderboards
from game.tables.services import seating
from game.web.forms import clean_or_400, posted

from .. import profile_matches, profile_results
from ..download import stream_json
from ..forms import DeletionForm, ListsForm, PortraitForm

RENAMES = RateLimit("names", per_player=30, per_ip=600, seconds=600)
DOWNLOADS = RateLimit("downloads", per_player=10, per_ip=100, seconds=600)


@require_http_methods(["GET", "HEAD", "POST"])
def me(request: HttpRequest) -> HttpResponse:
    """The player's matches and results. A POST changes their name, as on the settings page."""
    if request.method == "POST":
        return my_settings(request)
    player_id, lists = get_player_id(request), clean_or_400(ListsForm(request.GET))
    pages = {name: lists[name] or 1 for name in ("page", "playing")}
    context = {
        "account": account_of(request),
        "previous_guest": devices.previous_guest(request),
        "pages": pages,
        "playing": profile_matches.in_progress(player_id, pages["playing"]),
        "finished": profile_matches.finished(player_id, pages["page"]),
        "totals": profile_results.totals(player_id),
        "levels": profile_results.against_levels(player_id),
        "standings": [each for each in leaderboards.standings(player_id) if each.changes],
        "history": profile_results.history(player_id),
    }
    return render(request, "pages/me.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def my_settings(request: HttpRequest) -> HttpResponse:
    player = get_player(request) or Player()
    form = NameForm(posted(request), initial={"name": player.own_name or player.name})
    if form.is_valid():
        with form.catch_refusal():
            RENAMES.spend(request)
            name = form.cleaned_data["name"]
            Player.objects.filter(id=get_or_create_player(request, name).id).update(own_name=name)
            messages.success(request, _("Saved. Your next matches will have that name."))
            return redirect("my-settings")
    context = {"form": form, "portrait": player.portrait, "max_name": MAX_NAME}
    return render(request, "pages/me_settings.html", context, status=form.status)


@require_safe
def my_account(request: HttpRequest) -> HttpResponse:
    context = {
        "account": account_of(request),
        "previous_guest": devices.previous_guest(request),
        "has_previous_player": get_identity(request).previous() is not None,
    }
    return render(request, "pages/me_account.html", context)


@require_safe
def my_data(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/me_data.html")


@require_POST
def choose_portrait(request: HttpRequest) -> HttpResponse:
    asked = clean_or_400(PortraitForm(request.POST))
    RENAMES.spend(request)
    player = get_or_create_player(request)
    Player.objects.filter(id=player.id).update(portrait=asked["portrait"])
    seating.change_portrait(player.id, asked["portrait"])
    return HttpResponseRedirect(asked["next"])


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    DOWNLOADS.spend(request)
    chosen = {
        "settings": asdict(get_preferences(request)),
        "lessons": sorted(progress.get_progress(request).done),
        "language": preferences.read(request, preferences.LANGUAGE) or None,
        "last_choices": {"play": PLAY.recall(request), "invite": INVITE.recall(request)},
    }
    return StreamingHttpResponse(
        stream_json(player_data.export(get_player_id(request)) | chosen),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="cuarenta-data.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(posted(request))
    if not form.is_valid():
        context = {
            "form": form,
            "player": get_player(request),
            "account": account_of(request),
            "summary": player_data.summary(get_player_id(request)),
        }
        return render(request, "pages/me_delete.html", context, status=form.status)
    identity = get_identity(request)
    if identity.player is None:
        messages.info(request, _("This browser has no data to delete."))
        return redirect("me")
    erasure.erase(identity.player.id)
    identity.forget(identity.key)
    identity.load()
    messages.success(request, _("Your data has been deleted."))
    return redirect("me")

"""Starting a match, opening a table for friends, and finding one by its code."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.bots.levels import LEVELS
from game.players import permissions
from game.players.identity import get_or_create_player, get_player, get_player_id
from game.tables.loaders import get_visible_match
from game.tables.participants import Occupant
from game.tables.services import creation, presence
from game.tables.table import read_table
from game.tables.timing import CLOCKS
from game.web.forms import clean_or_400, posted
from game.web.links import find_link

from .. import services
from ..forms import ChallengeForm, FindForm, InviteForm, SoloMatchForm
from ..kinds import Friends, Solo
from ..last_options import INVITE, PLAY
from ..level_suggestion import suggest_level
from ..listings import get_open_tables


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    form = SoloMatchForm(request.POST)
    data = clean_or_400(form)
    size, level = data["seats"], data["level"]
    creation.NEW_TABLES.spend(request)
    bots = [Occupant(level=level), Occupant(level=data["partner"] or level), Occupant(level=level)]
    occupants = [Occupant.from_player(get_or_create_player(request)), *bots[: size - 1]]
    match = creation.open_table(Solo.key, creation.new_record(data["rules"], size), occupants)
    PLAY.save(request, form)
    return redirect(match)


@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HttpRequest) -> HttpResponse:
    player = get_player(request)
    initial = INVITE.recall(request) | {"name": player.name if player else ""}
    form = InviteForm(posted(request), initial=initial)
    if form.is_valid():
        with form.catch_refusal():
            data, name = form.cleaned_data, form.cleaned_data["name"]
            if data["public"]:
                permissions.admit(player, name)
            creation.NEW_TABLES.spend(request)
            host = Occupant.from_player(get_or_create_player(request, name), name)
            match = creation.open_table(
                Friends.key,
                creation.new_record(data["rules"], data["seats"]),
                [host, *[Occupant()] * (data["seats"] - 1)],
                wait=True,
                host=0,
                clock=data["clock"],
                public=data["public"],
            )
            presence.page_seen(read_table(match), get_player_id(request))
            INVITE.save(request, form)
            return redirect(match)
    context = {"form": form, "clocks": CLOCKS}
    return render(request, "lobby/invite.html", context, status=form.status)


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    form = FindForm(request.GET or None)
    if form.is_valid():
        with form.catch_refusal():
            text = form.cleaned_data["code"]
            return redirect(find_link(text) or get_visible_match(request, text))
    return render(request, "lobby/find.html", {"form": form}, status=form.status)


@require_safe
def public_tables(request: HttpRequest) -> HttpResponse:
    context = {"open_tables": get_open_tables(get_player_id(request))}
    return render(request, "lobby/_open_tables.html", context)


@require_POST
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    match = get_visible_match(request, code)
    data = clean_or_400(ChallengeForm(request.POST))
    creation.NEW_TABLES.spend(request)
    room = services.challenge(match, get_player_id(request), data["seat"], data["who"])
    if room.seats.filter(player=get_player_id(request)).exists():
        text = _("If they are on the site, they have been told. If not, send them the link.")
        messages.info(request, text)
    return redirect(room)


@require_safe
def suggestion(request: HttpRequest, code: str) -> HttpResponse:
    """The button under a result that offers another level, with the same rules and partner."""
    match, run = get_visible_match(request, code), suggest_level(get_player_id(request))
    level = read_table(match).occupants[1].level
    context = {
        "run": run,
        "next_level": level + 1 if level and level + 1 in LEVELS and match.winner == 0 else None,
        "match": match,
        "chosen": PLAY.recall(request),
    }
    return render(request, "lobby/_suggestion.html", context)

"""Starting a match, opening a table for friends, and finding one by its code."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.players import permissions
from game.players.identity import get_or_create_player, get_player, get_player_id
from game.players.preferences import save_choices
from game.tables.loaders import get_visible_match
from game.tables.models import Match
from game.tables.participants import Occupant
from game.tables.services import creation, presence
from game.tables.table import read_table
from game.tables.timing import CLOCKS
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.links import find_link

from .. import challenges
from ..forms import ChallengeForm, FindForm, InviteForm, NewMatchForm, PlayForm
from ..kinds import Friends, Solo
from ..last_options import INVITE, PLAY, Memory
from ..level_suggestion import suggest_level
from ..listings import get_open_tables


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    form = PlayForm(request.POST)
    asked = form.accepted()
    size, level, partner = asked["seats"], asked["level"], asked["partner"] or asked["level"]
    record = creation.new_record(asked["rules"], size)
    creation.NEW_TABLES.spend(request)
    player = get_or_create_player(request)
    bots = [Occupant(level=level), Occupant(level=partner), Occupant(level=level)]
    occupants = [Occupant.from_player(player), *bots[: size - 1]]
    return _to_table(request, creation.open_table(Solo.key, record, occupants), form, PLAY)


@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        player = get_player(request)
        initial = INVITE.recall(request) | {"name": player.name if player else ""}
        return _invite_page(request, InviteForm(initial=initial))
    form = InviteForm(request.POST)
    try:
        asked = form.accepted()
        if asked["public"]:
            permissions.admit(get_player(request), asked["name"])
        creation.NEW_TABLES.spend(request)
    except Refusal as refusal:
        return _invite_page(request, form.refused(refusal))
    name, size = asked["name"], asked["seats"]
    match = creation.open_table(
        Friends.key,
        creation.new_record(asked["rules"], size),
        [
            Occupant.from_player(get_or_create_player(request, name), name),
            *[Occupant()] * (size - 1),
        ],
        wait=True,
        host=0,
        clock=asked["clock"],
        public=asked["public"],
    )
    presence.page_seen(read_table(match), get_player_id(request))
    return _to_table(request, match, form, INVITE)


def _to_table(
    request: HttpRequest, match: Match, form: NewMatchForm, memory: Memory
) -> HttpResponse:
    memory.keep(request, form)
    save_choices(request, {"deck": form.cleaned_data["deck"]})
    return redirect(match)


def _invite_page(request: HttpRequest, form: InviteForm) -> HttpResponse:
    context = {"form": form, "clocks": CLOCKS}
    return render(request, "lobby/invite.html", context, status=form.status)


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    form = FindForm(request.GET)
    try:
        typed = form.accepted()["code"]
        return redirect(find_link(typed) or get_visible_match(request, typed))
    except Refusal as refusal:
        form.refused(refusal)
    return render(request, "lobby/find.html", {"form": form}, status=form.status)


@require_safe
def public_tables(request: HttpRequest) -> HttpResponse:
    return render(
        request, "lobby/_open_tables.html", {"open_tables": get_open_tables(get_player_id(request))}
    )


@require_POST
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    match, seat = (
        get_visible_match(request, code),
        clean_or_400(ChallengeForm(request.POST))["seat"],
    )
    creation.NEW_TABLES.spend(request)
    room = challenges.challenge(match, get_player_id(request), seat)
    if room.seats.filter(player=get_player_id(request)).exists():
        text = _("If they are on the site, they have been told. If not, send them the link.")
        messages.info(request, text)
    return redirect(room)


@require_safe
def suggestion(request: HttpRequest, code: str) -> HttpResponse:
    """The offer of another level, under a result, with the same rules and choice of partner."""
    context = {
        "run": suggest_level(get_player_id(request)),
        "rules": get_visible_match(request, code).ruleset,
    }
    return render(request, "lobby/_suggestion.html", context | {"chosen": PLAY.recall(request)})

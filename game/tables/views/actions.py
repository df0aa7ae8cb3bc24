"""What a player does at a table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from game.players.identity import get_or_create_player, get_player_id
from game.players.throttling import RateLimit
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.links import url
from game.web.types import Request

from ..forms import (
    ChatForm,
    JoinChatForm,
    MoveForm,
    OpenChatForm,
    RematchForm,
    SeatDecisionForm,
    SeatRequestForm,
    StandInForm,
)
from ..loaders import get_visible_match
from ..services import absences, chat, moves, rematches, seat_requests
from ..services.creation import NEW_TABLES
from ..table import Table, read_table
from .decorators import table_action
from .responses import render_table_update

CHAT_LIMIT = RateLimit(
    "remarks",
    per_player=20,
    per_ip=2000,
    seconds=60,
    message=gettext_noop("That is a lot of talk at once. Wait a minute."),
)


@table_action(MoveForm, keep_input="pick")
def move(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    return moves.play_move(code, get_player_id(request), data["move"], data["ply"])


@table_action()
def resign(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    return absences.resign(code, get_player_id(request))


@table_action(StandInForm)
def stand_in(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    return absences.call_stand_in(code, get_player_id(request), data["seat"])


@table_action()
def take_back(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    return absences.take_seat_back(code, get_player_id(request))


@table_action(ChatForm, keep_input="text")
def say(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    CHAT_LIMIT.spend(request)
    return chat.say(code, get_player_id(request), data["saying"], data["text"])


@table_action(OpenChatForm)
def open_chat(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    return chat.let_watchers_chat(code, get_player_id(request), data["allowed"])


@table_action(JoinChatForm, keep_input="name")
def join_chat(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    # Check the code first, so that a wrong one creates no player.
    get_visible_match(request, code)
    name = data["name"]
    return chat.join_chat(code, get_or_create_player(request, name).id, name)


@table_action(SeatRequestForm, keep_input="name")
def ask(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    get_visible_match(request, code)
    CHAT_LIMIT.spend(request)
    player = get_or_create_player(request, data["name"])
    return seat_requests.ask(code, player, data["seat"], data["name"])


@table_action(SeatDecisionForm)
def decide(request: HttpRequest, code: str, data: dict[str, Any]) -> Table:
    player_id = get_player_id(request)
    return seat_requests.decide(code, player_id, data["onlooker"], data["seat"], data["yes"])


@require_POST
def rematch(request: Request, code: str) -> HttpResponse:
    """Redirects to the next table if there is one, and otherwise shows the result again."""
    player_id, code = get_player_id(request), get_visible_match(request, code).code
    NEW_TABLES.spend(request)
    form = RematchForm(request.POST)
    data = clean_or_400(form)
    try:
        if data["without"]:
            table = rematches.start_without_the_rest(code, player_id)
        else:
            table = rematches.answer(code, player_id, yes=not data["no"])
    except Refusal as refusal:
        if not request.htmx:
            raise
        table = read_table(get_visible_match(request, code))
        return render_table_update(request, table, form, refusal.message)
    if table.rematch_code and not data["no"]:
        path = url("table", table.rematch_code)
        return HttpResponseClientRedirect(path) if request.htmx else redirect(path)
    if request.htmx:
        return render_table_update(request, table, form)
    return redirect(url("table", code) + ("" if data["no"] else "?again=1"))

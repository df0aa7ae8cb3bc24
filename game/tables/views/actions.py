"""What a player does at a table."""

from django.http import HttpRequest
from django.utils.translation import gettext_noop

from game.players.identity import get_or_create_player, get_player_id
from game.players.throttling import RateLimit

from ..forms import (
    AskForm,
    DecisionForm,
    JoinChatForm,
    MoveForm,
    OpenChatForm,
    ShownForm,
    StandInForm,
    TalkForm,
)
from ..loaders import get_visible_match
from ..services import absences, chat, moves, seat_requests
from ..table import Table
from .decorators import table_action

REMARKS = RateLimit(
    "remarks",
    per_player=20,
    per_ip=2000,
    seconds=60,
    message=gettext_noop("That is a lot of talk at once. Wait a minute."),
)


@table_action(MoveForm, typed="pick")
def move(request: HttpRequest, code: str, form: MoveForm) -> Table:
    asked = form.accepted()
    return moves.play_move(code, get_player_id(request), asked["move"], asked["ply"], asked["tab"])


@table_action()
def resign(request: HttpRequest, code: str, form: ShownForm) -> Table:
    return absences.resign(code, get_player_id(request))


@table_action(StandInForm)
def stand_in(request: HttpRequest, code: str, form: StandInForm) -> Table:
    return absences.call_stand_in(code, get_player_id(request), form.accepted()["seat"])


@table_action()
def take_back(request: HttpRequest, code: str, form: ShownForm) -> Table:
    return absences.take_seat_back(code, get_player_id(request))


@table_action(TalkForm, typed="text")
def say(request: HttpRequest, code: str, form: TalkForm) -> Table:
    REMARKS.spend(request)
    said = form.accepted()
    return chat.say(code, get_player_id(request), said["saying"], said["text"])


@table_action(OpenChatForm)
def open_chat(request: HttpRequest, code: str, form: OpenChatForm) -> Table:
    return chat.let_watchers_chat(code, get_player_id(request), form.accepted()["allowed"])


@table_action(JoinChatForm, typed="name")
def join_chat(request: HttpRequest, code: str, form: JoinChatForm) -> Table:
    # Anyone may try, so a code that is only being guessed must be counted as such first.
    get_visible_match(request, code)
    name = form.accepted()["name"]
    return chat.join_chat(code, get_or_create_player(request, name).id, name)


@table_action(AskForm, typed="name")
def ask(request: HttpRequest, code: str, form: AskForm) -> Table:
    get_visible_match(request, code)
    REMARKS.spend(request)
    asked = form.accepted()
    return seat_requests.ask(
        code, get_or_create_player(request, asked["name"]), asked["seat"], asked["name"]
    )


@table_action(DecisionForm)
def decide(request: HttpRequest, code: str, form: DecisionForm) -> Table:
    asked = form.accepted()
    return seat_requests.decide(
        code, get_player_id(request), asked["onlooker"], asked["seat"], asked["yes"]
    )

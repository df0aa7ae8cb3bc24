"""What a player does at a table."""

from django.http import HttpRequest
from django.utils.translation import gettext_noop

from game.players.guests import guest_id
from game.players.limits import Limit

from ..forms import MoveForm, ShownForm, TalkForm
from ..services import moves, talk
from ..table import Table
from .answers import table_action

REMARKS = Limit(
    "remarks",
    per_guest=20,
    per_address=2000,
    seconds=60,
    message=gettext_noop("That is a lot of talk at once. Wait a minute."),
)


@table_action(MoveForm, typed="pick")
def move(request: HttpRequest, code: str, form: MoveForm) -> Table:
    asked = form.accepted()
    return moves.play_move(code, guest_id(request), asked["move"], asked["ply"], asked["tab"])


@table_action()
def resign(request: HttpRequest, code: str, form: ShownForm) -> Table:
    return moves.resign(code, guest_id(request))


@table_action()
def stand_in(request: HttpRequest, code: str, form: ShownForm) -> Table:
    return moves.call_stand_in(code, guest_id(request))


@table_action()
def take_back(request: HttpRequest, code: str, form: ShownForm) -> Table:
    return moves.take_seat_back(code, guest_id(request))


@table_action(TalkForm, typed="text")
def say(request: HttpRequest, code: str, form: TalkForm) -> Table:
    REMARKS.spend(request)
    said = form.accepted()
    return talk.say(code, guest_id(request), said["saying"], said["text"])

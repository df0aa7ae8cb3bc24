"""Table talk. Only the latest remarks are kept, and only people with a seat can make one."""

from collections.abc import Mapping
from uuid import UUID

from django.utils.translation import gettext as _

from game.players.names import plain_text
from game.players.refusals import Refusal

from ..kinds import KINDS
from ..models import Match
from ..sayings import SAYINGS
from ..table import Table
from .editing import editing

MAX_CHAT = 140
KEPT = 20


def say(code: str, guest: UUID, saying: str, text: str) -> Table:
    with editing(code) as draft:
        match, seat = draft.match, draft.seat_of(guest)
        if not KINDS[match.kind].live:
            raise Refusal(_("There is nobody to talk to at this table."), 409)
        if saying in SAYINGS:
            text = ""
        else:
            saying, text = "", _chat_line(text, match.public)
        match.talk = [*match.talk[1 - KEPT :], [match.version + 1, seat.number, saying, text]]
        return draft.save("talk")


def move_remarks(match: Match, seats: Mapping[int, int | None]) -> None:
    """Remarks follow their speaker to another seat, or leave the table with them (None)."""
    moved = ([number, seats.get(seat, seat), *said] for number, seat, *said in match.talk)
    match.talk = [remark for remark in moved if remark[1] is not None]


def _chat_line(text: str, public: bool) -> str:
    if public:
        raise Refusal(_("Public tables have sayings, but no chat."), 403)
    line = plain_text(text)
    if not line:
        raise Refusal(_("Type something to say."))
    if len(line) > MAX_CHAT:
        raise Refusal(_("A message can have up to %(limit)s characters.") % {"limit": MAX_CHAT})
    return line

"""Table talk. Only the latest remarks are kept, and only people with a seat can make one."""

from collections.abc import Mapping
from uuid import UUID

from django.utils.translation import gettext as _

from game.web.refusals import Refusal

from ..kinds import KINDS
from ..models import Match
from ..table import Table
from .editing import editing

KEPT = 20


def say(code: str, guest: UUID, saying: str, text: str) -> Table:
    """Either a saying's key, or a line of text."""
    with editing(code) as draft:
        match, seat = draft.match, draft.seat_of(guest)
        if not KINDS[match.kind].chat:
            raise Refusal(_("There is nobody to talk to at this table."), 409)
        if text and match.public:
            raise Refusal(_("Public tables have sayings, but no chat."), 403)
        match.talk = [*match.talk[1 - KEPT :], [match.version + 1, seat.number, saying, text]]
        return draft.save("talk")


def move_remarks(match: Match, seats: Mapping[int, int | None]) -> None:
    """Remarks follow their speaker to another seat, or leave the table with them (None)."""
    moved = ([number, seats.get(seat, seat), *said] for number, seat, *said in match.talk)
    match.talk = [remark for remark in moved if remark[1] is not None]

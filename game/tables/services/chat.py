"""Table talk. Only the latest remarks are kept, and what is typed is for those who were there."""

from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from game.players.locking import lock_players
from game.players.names import distinct_name
from game.web.exceptions import Refusal
from game.words.seat_events import SeatEventType

from ..kinds import KINDS
from ..participants import NO_SEAT, ChatMessage
from ..table import Table
from .locking import LockedMatch, lock_match

MAX_MESSAGES = 20
MOST_ONLOOKERS = 20


def say(code: str, player_id: UUID, saying: str, text: str) -> Table:
    """Either a saying's key, or a line of text."""
    with lock_match(code) as locked:
        match, table, kind = locked.match, locked.table(), KINDS[locked.match.kind]
        known = table.watcher(player_id)
        seat = NO_SEAT if table.chats_as_watcher(player_id) else locked.seat_of(player_id).number
        if not (kind.chat or (saying and kind.sayings)):
            raise Refusal(_("There is nobody to talk to at this table."), 409)
        if text and match.public:
            raise Refusal(_("Public tables have sayings, but no chat."), 403)
        onlooker = known.id if known and (known.holds or seat == NO_SEAT) else 0
        remark = ChatMessage(match.version + 1, seat, saying, text, onlooker, match.open_chat)
        locked.change(talk=[*match.talk[1 - MAX_MESSAGES :], msgspec.structs.astuple(remark)])
        return locked.save()


def let_watchers_chat(code: str, player_id: UUID, allowed: bool) -> Table:
    with lock_match(code) as locked:
        locked.require_host(player_id)
        if locked.match.public or not KINDS[locked.match.kind].chat:
            raise Refusal(_("Public tables have sayings, but no chat."), 403)
        if locked.match.open_chat == allowed:
            return locked.table()
        locked.change(open_chat=allowed)
        locked.note(SeatEventType.CHAT_OPENED if allowed else SeatEventType.CHAT_CLOSED)
        return locked.save()


@transaction.atomic
def join_chat(code: str, player_id: UUID, name: str) -> Table:
    lock_players(player_id)
    with lock_match(code) as locked:
        table = locked.table()
        if table.seat_of(player_id) is not None or table.chats_as_watcher(player_id):
            return table
        if not table.open_chat or ((known := table.watcher(player_id)) and known.removed):
            raise Refusal(_("Only people with a seat can talk."), 403)
        require_room(table, player_id)
        row = locked.onlooker(player_id, name=name_for(table, player_id, name), since=table.version)
        locked.note(SeatEventType.JOINED_CHAT, onlooker=row.pk)
        return locked.save()


def require_room(table: Table, player_id: UUID) -> None:
    """Every watcher whom the table knows makes each of its announcements longer."""
    if table.watcher(player_id) is None and len(table.watchers) >= MOST_ONLOOKERS:
        message = _("This table has room for %(limit)s watchers who chat or ask for a seat.")
        raise Refusal(message % {"limit": MOST_ONLOOKERS}, 409)


def name_for(table: Table, player_id: UUID, name: str) -> str:
    """One that reads like nobody else's at the table."""
    others = [each.name for each in table.occupants]
    return distinct_name(name, others + [w.name for w in table.watchers if w.player != player_id])


def move_remarks(locked: LockedMatch, seats: Mapping[int, int | None]) -> None:
    """Remarks follow their speaker to another seat, or leave the table with them (None)."""
    moved = ([number, seats.get(seat, seat), *said] for number, seat, *said in locked.match.talk)
    locked.change(talk=[remark for remark in moved if remark[1] is not None])

"""A table's chat and sayings. Only the latest messages are kept."""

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
MAX_WATCHERS = 20


def say(code: str, player_id: UUID, saying: str, text: str) -> Table:
    """Sends either a saying's key or a line of text."""
    with lock_match(code) as locked:
        match, table, kind = locked.match, locked.table(), KINDS[locked.match.kind]
        watcher = table.get_watcher(player_id)
        seat = NO_SEAT if table.can_watcher_chat(player_id) else locked.get_seat(player_id).number
        if not (kind.chat or (saying and kind.sayings)):
            raise Refusal(_("There is nobody to talk to at this table."), 409)
        if text and match.public:
            raise Refusal(_("Public tables have sayings, but no chat."), 403)
        watcher_id = watcher.id if watcher and (watcher.holds or seat == NO_SEAT) else 0
        message = ChatMessage(match.version + 1, seat, saying, text, watcher_id, match.open_chat)
        locked.change(talk=[*match.talk[1 - MAX_MESSAGES :], msgspec.structs.astuple(message)])
        return locked.save()


def let_watchers_chat(code: str, player_id: UUID, allowed: bool) -> Table:
    with lock_match(code) as locked:
        locked.require_host(player_id)
        if locked.match.public or not KINDS[locked.match.kind].chat:
            raise Refusal(_("Public tables have sayings, but no chat."), 403)
        if locked.match.open_chat == allowed:
            return locked.table()
        locked.change(open_chat=allowed)
        locked.add_note(SeatEventType.CHAT_OPENED if allowed else SeatEventType.CHAT_CLOSED)
        return locked.save()


@transaction.atomic
def join_chat(code: str, player_id: UUID, name: str) -> Table:
    lock_players(player_id)
    with lock_match(code) as locked:
        table = locked.table()
        if table.seat_of(player_id) is not None or table.can_watcher_chat(player_id):
            return table
        if not table.open_chat or ((watcher := table.get_watcher(player_id)) and watcher.removed):
            raise Refusal(_("Only people with a seat can chat."), 403)
        require_watcher_limit(table, player_id)
        row = locked.update_watcher(
            player_id, name=make_unique_name(table, player_id, name), since=table.version
        )
        locked.add_note(SeatEventType.JOINED_CHAT, watcher_id=row.pk)
        return locked.save()


def require_watcher_limit(table: Table, player_id: UUID) -> None:
    """Watchers are limited, because each one makes every broadcast larger."""
    if table.get_watcher(player_id) is None and len(table.watchers) >= MAX_WATCHERS:
        message = _("This table has room for %(limit)s watchers who chat or ask for a seat.")
        raise Refusal(message % {"limit": MAX_WATCHERS}, 409)


def make_unique_name(table: Table, player_id: UUID, name: str) -> str:
    others = [each.name for each in table.occupants]
    return distinct_name(name, others + [w.name for w in table.watchers if w.player != player_id])


def move_messages(locked: LockedMatch, seats: Mapping[int, int | None]) -> None:
    """Moves messages to their author's new seat. A new seat of None deletes them."""
    moved = ([number, seats.get(seat, seat), *said] for number, seat, *said in locked.match.talk)
    locked.change(talk=[message for message in moved if message[1] is not None])

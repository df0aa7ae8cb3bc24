"""Table talk. Only the latest remarks are kept, and what is typed is for those who were there."""

from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from game.players.identity import hold
from game.players.names import distinct_name
from game.web.exceptions import Refusal
from game.words.seat_events import Happening

from ..kinds import KINDS
from ..participants import NO_SEAT, Remark
from ..table import Table
from .locking import Draft, editing

KEPT = 20
MOST_ONLOOKERS = 20


def say(code: str, guest: UUID, saying: str, text: str) -> Table:
    """Either a saying's key, or a line of text."""
    with editing(code) as draft:
        match, table, kind = draft.match, draft.table(), KINDS[draft.match.kind]
        known = table.watcher(guest)
        seat = NO_SEAT if table.chats_as_watcher(guest) else draft.seat_of(guest).number
        if not (kind.chat or (saying and kind.sayings)):
            raise Refusal(_("There is nobody to talk to at this table."), 409)
        if text and match.public:
            raise Refusal(_("Public tables have sayings, but no chat."), 403)
        onlooker = known.id if known and (known.holds or seat == NO_SEAT) else 0
        remark = Remark(match.version + 1, seat, saying, text, onlooker, match.open_chat)
        draft.change(talk=[*match.talk[1 - KEPT :], msgspec.structs.astuple(remark)])
        return draft.save()


def let_watchers_chat(code: str, guest: UUID, allowed: bool) -> Table:
    with editing(code) as draft:
        draft.require_host(guest)
        if draft.match.public or not KINDS[draft.match.kind].chat:
            raise Refusal(_("Public tables have sayings, but no chat."), 403)
        if draft.match.open_chat == allowed:
            return draft.table()
        draft.change(open_chat=allowed)
        draft.note(Happening.CHAT_OPENED if allowed else Happening.CHAT_CLOSED)
        return draft.save()


@transaction.atomic
def join_chat(code: str, guest: UUID, name: str) -> Table:
    hold(guest)
    with editing(code) as draft:
        table = draft.table()
        if table.seat_of(guest) is not None or table.chats_as_watcher(guest):
            return table
        if not table.open_chat or ((known := table.watcher(guest)) and known.removed):
            raise Refusal(_("Only people with a seat can talk."), 403)
        require_room(table, guest)
        row = draft.onlooker(guest, name=name_for(table, guest, name), since=table.version)
        draft.note(Happening.JOINED_CHAT, onlooker=row.pk)
        return draft.save()


def require_room(table: Table, guest: UUID) -> None:
    """Every watcher whom the table knows makes each of its announcements longer."""
    if table.watcher(guest) is None and len(table.watchers) >= MOST_ONLOOKERS:
        message = _("This table has room for %(limit)s watchers who chat or ask for a seat.")
        raise Refusal(message % {"limit": MOST_ONLOOKERS}, 409)


def name_for(table: Table, guest: UUID, name: str) -> str:
    """One that reads like nobody else's at the table."""
    others = [each.name for each in table.sitters]
    return distinct_name(name, others + [w.name for w in table.watchers if w.player != guest])


def move_remarks(draft: Draft, seats: Mapping[int, int | None]) -> None:
    """Remarks follow their speaker to another seat, or leave the table with them (None)."""
    moved = ([number, seats.get(seat, seat), *said] for number, seat, *said in draft.match.talk)
    draft.change(talk=[remark for remark in moved if remark[1] is not None])

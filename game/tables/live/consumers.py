"""A table's websocket. Moves come by POST: the browser only says whether its tab is visible."""

import secrets
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError

from game.notifications import consumers
from game.web.codes import normalize_code
from game.web.forms import clean_or_400

from ..codes import LENGTH
from ..forms import PageForm
from ..loaders import get_visible_match
from ..scenes.partials import build_viewer, render_update
from ..services import presence
from ..table import Table, read_table
from . import broadcast


def get_table_sockets() -> list["TableSocket"]:
    return [socket for socket in consumers.open_sockets() if isinstance(socket, TableSocket)]


class TableSocket(consumers.Socket):
    """Keeps only the newest table to send, so a slow client uses no extra memory."""

    def __init__(self, scope: Any, send: Any) -> None:
        super().__init__(scope, send)
        self.code = normalize_code(scope["url_route"]["kwargs"]["code"])[:LENGTH]
        self.key, self.groups = secrets.token_hex(12), [broadcast.get_group_name(self.code)]
        self.version, self.is_attending = -1, False
        self._table: Table | None = None
        page = clean_or_400(PageForm(self.request.GET))
        #: Whether the tab is hidden now, and whether it was when its presence was saved.
        self.is_hidden = self._was_hidden = bool(page["hidden"])
        # The ply and the version that the page is known to have.
        self._shown: tuple[int | None, int | None] = page["since"], None

    def admit(self) -> None:
        table = read_table(get_visible_match(self.request, self.code))
        token = self.request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")[:64]
        self._viewer = build_viewer(self.request, table, self.player_id, token)
        self.offer_from_thread(table)

    def offer_from_thread(self, table: Table) -> None:
        self.loop.call_soon_threadsafe(self._offer, table)

    def told(self, message: dict[str, Any]) -> None:
        self._offer(broadcast.decode_table(message))

    def heard(self, text: str) -> None:
        if text in ("hidden", "shown"):
            self.is_hidden = text == "hidden"
            self.wake.set()

    async def catch_up(self) -> None:
        if (table := self._table) is None:
            return
        is_news = table.version != self._shown[1]
        if is_news:
            html = render_update(table, self._viewer, *self._shown)
            self._shown = table.ply, table.version
            await self.say(html)
        if not self.player_id or not presence.is_tracked(table, self.player_id, self.is_hidden):
            return
        has_turned = self._was_hidden != self.is_hidden and table.snapshot is None
        if (
            has_turned
            or not self.is_attending
            or (is_news and not table.is_present(self.player_id))
        ):
            self.is_attending, self._was_hidden = True, self.is_hidden
            await database_sync_to_async(presence.socket_opened)(
                self.code, self.player_id, self.key, self.is_hidden
            )

    async def closed(self) -> None:
        if self.is_attending:
            # If this fails, the row expires by itself.
            with suppress(DatabaseError):
                await database_sync_to_async(presence.socket_closed)(self.key)

    def _offer(self, table: Table) -> None:
        if table.version > self.version:
            self.version, self._table = table.version, table
            self.wake.set()

"""The job that renews the presence of this worker's sockets, and resends missed updates."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from game.jobs.runner import Job
from game.notifications.consumers import open_sockets
from game.players import devices

from ..live.consumers import get_table_sockets
from ..loaders import NoSuchTable
from ..models import Match
from ..services import presence
from ..table import read_table

T = TypeVar("T")

CHECK_SECONDS = 4
RENEW_SECONDS = 10


class PresenceJob(Job):
    def __init__(self) -> None:
        super().__init__()
        self._checked = self._renewed = time.time()
        # Wait until the turns job has extended the timers for the server's downtime.
        self._sweep_from = time.time() + CHECK_SECONDS

    def step(self) -> float:
        if time.time() - self._renewed > RENEW_SECONDS:
            renew_presence()
            self._renewed = time.time()
        if time.time() - self._checked > CHECK_SECONDS:
            catch_up()
            self._checked = time.time()
        if time.time() > self._sweep_from:
            presence.sweep()
        return 1


def renew_presence() -> None:
    for sockets in _batches([socket for socket in get_table_sockets() if socket.is_attending]):
        lapsed = presence.renew([socket.key for socket in sockets])
        for socket in sockets:
            if socket.key in lapsed and socket.player_id:
                with suppress(NoSuchTable):
                    presence.socket_opened(
                        socket.code, socket.player_id, socket.key, socket.is_hidden
                    )


def catch_up() -> None:
    """Resends broadcasts that were lost because a worker died or Redis restarted."""
    for some in _batches(open_sockets()):
        strayed = set(
            devices.changed_keys({s.device: s.player_id for s in some if s.device and s.player_id})
        )
        for each in some:
            if each.device in strayed:
                each.dismiss_from_thread()
    for sockets in _batches(get_table_sockets()):
        sent = {socket: socket.version for socket in sockets}
        matches = Match.objects.filter(code__in={socket.code for socket in sockets})
        versions = dict(matches.values_list("code", "version"))
        for socket, version in sent.items():
            if version > versions.get(socket.code, version):
                # A backup was restored. A page accepts an older version only on a new socket.
                socket.dismiss_from_thread()
        behind = [socket for socket in sockets if socket.version < versions.get(socket.code, 0)]
        stale = Match.objects.filter(code__in={socket.code for socket in behind})
        tables = {match.code: read_table(match) for match in stale}
        for socket in behind:
            if socket.code in tables:
                socket.offer_from_thread(tables[socket.code])


def _batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + 250] for start in range(0, len(items), 250))

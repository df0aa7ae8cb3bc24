"""A tournament held under its lock, and the one way in which its ledger changes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.tables.models import Status
from game.web.exceptions import Refusal

from .. import labels
from ..cache import get_overview_for_update
from ..competition.ledger import Ledger
from ..competition.outcomes import LedgerResult
from ..confirmations import Confirmed, require_confirmation
from ..live_games import get_live_games, open_games_filter
from ..models import EventType, NoSuchTournament, Tournament
from ..overview import SPECTATOR, Overview, Role
from . import notifications


@dataclass
class LockedTournament:
    """`cup` is as it stood when the lock was taken, and `role` is that of whoever asks."""

    overview: Overview
    role: Role

    @property
    def tournament(self) -> Tournament:
        return self.overview.tournament

    @property
    def ledger(self) -> Ledger:
        if self.overview.ledger is None:
            raise Refusal(_("The draw has not been made yet."), 409)
        return self.overview.ledger

    def log(
        self,
        what: EventType,
        result: LedgerResult | None = None,
        before: LedgerResult | None = None,
        **fields: Any,
    ) -> None:
        self.tournament.events.create(
            what=what,
            by=None if self.role.is_organiser else self.role.entrant,
            result=msgspec.to_builtins(result),
            before=msgspec.to_builtins(before),
            **fields,
        )

    def apply(
        self, after: Ledger, confirmed: Confirmed, deciding: int = 0, table: str = ""
    ) -> None:
        """Saves another ledger, having asked if that undoes a result or cuts a game short.

        `deciding` is the game whose result changes, and `table` the code of where it was played.
        """
        before, rows = self.ledger, self.tournament.results
        changed = [
            old.number for old, new in zip(before.games, after.games, strict=True) if old != new
        ]
        invalid_results = after.invalid_results
        stopped = [
            number
            for number, live in get_live_games(self.tournament, changed).items()
            if live.has_begun and live.code != table and (live.is_online or number != deciding)
        ]
        if invalid_results or stopped:
            self._ask_about(invalid_results, stopped, confirmed)
        for number in invalid_results:
            self.log(EventType.UNDONE, game=number, before=before.results[number])
        if gone := before.results.keys() & {*invalid_results, deciding}:
            rows.filter(game__in=gone).delete()
        if deciding in after.results:
            result = msgspec.to_builtins(after.results[deciding])
            rows.create(game=deciding, result=result, table=table)
        self.tournament.withdrawals = [list(each) for each in after.withdrawals]
        self.drop_reports(changed)
        playing = (each for number in changed for each in before.game(number).entrants)
        notifications.clear_notices(self.overview, self.overview.player_ids(*playing))
        due = (each for n in changed if after.game(n).is_open for each in after.game(n).entrants)
        notifications.notify_players(
            self.overview, self.overview.player_ids(*due), NoticeType.GAME_READY
        )
        self.close(changed)

    def drop_reports(self, games: Collection[int]) -> None:
        if reported := self.overview.reports.keys() & games:
            self.tournament.reports.filter(game__in=reported).delete()
            if reported == self.overview.reports.keys():
                notifications.clear_decision_notices(self.overview)

    def close(self, games: Collection[int] | None = None) -> None:
        """The tables and sheets of these games, or of all, no longer count."""
        which = open_games_filter(games)
        self.tournament.scoresheets.filter(which).update(is_open=False, version=F("version") + 1)
        tables = self.tournament.online_games.filter(which)
        if keys := list(tables.values_list("match", flat=True)):
            seated = tables.filter(match__status=Status.PLAYING).values_list("match__seats__player")
            notifications.notify_players(
                self.overview, (player for (player,) in seated if player), NoticeType.GAME_CANCELLED
            )
            tables.update(is_open=False)
            path = self.tournament.get_absolute_url()
            # Afterwards, since a match is never locked while a tournament is.
            transaction.on_commit(
                lambda: notifications.close_waiting_rooms(keys, path), robust=True
            )

    def _ask_about(
        self, invalid_results: list[int], stopped: list[int], confirmed: Confirmed
    ) -> None:
        lost = [(number, self.ledger.results[number]) for number in invalid_results]
        undoing = _("Game %(number)s would be undone. %(result)s")
        stopping = _("%(game)s. It is being played now, and would no longer count.")
        lines = [
            undoing % {"number": number, "result": labels.result_sentence(self.overview, result)}
            for number, result in lost
        ]
        lines += [
            stopping % {"game": labels.game_name(self.overview, self.overview.game(n))}
            for n in stopped
        ]
        message = (
            _("Later games depend on this. Go ahead?")
            if invalid_results
            else _("This would cut a game short. Go ahead?")
        )
        require_confirmation(confirmed, (lost, stopped), message, _("Yes, go ahead"), lines)


@contextmanager
def lock_tournament(
    code: str, player_id: UUID | None = None, read_only: bool = False
) -> Iterator[LockedTournament]:
    """Whatever is set on the draft's tournament is saved, and every open page is then behind.

    `quietly` is for opening a table or a sheet, which changes nothing in an Overview. A whole round
    does that at once, and each worker would read and render the tournament again for every game.
    """
    with transaction.atomic():
        tournament = Tournament.objects.filter(code=code).select_for_update(no_key=True).first()
        if tournament is None:
            raise NoSuchTournament
        overview = get_overview_for_update(tournament)
        yield LockedTournament(overview, overview.get_role(player_id) if player_id else SPECTATOR)
        if tournament.pk and not read_only:
            tournament.version += 1
            tournament.save()

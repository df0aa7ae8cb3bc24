"""Locks a tournament for a change, and saves a changed ledger."""

from collections.abc import Collection, Iterable, Iterator, Sequence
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
from ..confirmations import Confirmed, make_token, require_confirmation
from ..live_games import get_live_games, open_games_filter
from ..models import EventType, NoSuchTournament, Tournament
from ..overview import SPECTATOR, Overview, Role, store_ledger
from . import notifications


@dataclass
class LockedTournament:
    #: The tournament as it was when the lock was taken.
    overview: Overview
    #: The role of the user who makes the change.
    role: Role
    #: That user's player, if it is not the site that makes the change.
    player_id: UUID | None = None

    @property
    def tournament(self) -> Tournament:
        return self.overview.tournament

    @property
    def ledger(self) -> Ledger:
        if self.overview.ledger is None:
            raise Refusal(_("The draw has not been made yet."), 409)
        return self.overview.ledger

    def begun_games(self) -> set[int]:
        return self.overview.begun_games(get_live_games(self.tournament))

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

    def notify(
        self, entrants: Iterable[int | None], type: NoticeType, sender: UUID | None = None
    ) -> None:
        notifications.notify_players(
            self.overview, self.overview.player_ids(*entrants), type, sender
        )

    def clear_notices(self, entrants: Iterable[int | None]) -> None:
        notifications.clear_notices(self.overview, self.overview.player_ids(*entrants))

    def save_ledger(
        self, after: Ledger, confirmed: Confirmed, deciding: int = 0, table: str = ""
    ) -> None:
        """Asks first if the change discards a result, a report or a game in play, and logs each.

        `deciding` is the game whose result is being set; the caller asks about its reports.
        `table` is the code of the table where it was played.
        """
        before = self.ledger
        # Latecomers add games, so `after` may have more.
        changed = [
            old.number
            for old, new in zip(before.games, after.games, strict=False)
            if (old.entrants, old.outcome) != (new.entrants, new.outcome)
        ]
        self._discard(after, changed, deciding, confirmed)
        self.tournament.results.filter(game__in=[*after.invalid_results, deciding]).delete()
        if deciding in after.results:
            result = msgspec.to_builtins(after.results[deciding])
            self.tournament.results.create(game=deciding, result=result, table=table)
        store_ledger(self.tournament, after)
        self.delete_reports(changed)
        self.clear_notices(each for number in changed for each in before.game(number).entrants)
        updated = [*map(after.game, changed), *after.games[len(before.games) :]]
        ready = (each for game in updated if game.is_open for each in game.entrants)
        self.notify(ready, NoticeType.GAME_READY)
        self.close_games(changed)

    def delete_reports(self, games: Collection[int]) -> None:
        if reported := self.overview.reports.keys() & games:
            self.tournament.reports.filter(game__in=reported).delete()
            if reported == self.overview.reports.keys():
                notifications.clear_decision_notices(self.overview)

    def close_games(self, games: Collection[int] | None = None) -> None:
        """The tables and scoresheets of these games, or of all games, no longer count."""
        which = open_games_filter(games)
        self.tournament.scoresheets.filter(which).update(is_open=False, version=F("version") + 1)
        rows = self.tournament.online_games.filter(which)
        if match_ids := list(rows.values_list("match", flat=True)):
            seated = rows.filter(match__status=Status.PLAYING).values_list("match__seats__player")
            player_ids = [player_id for (player_id,) in seated if player_id]
            notifications.notify_players(self.overview, player_ids, NoticeType.GAME_CANCELLED)
            rows.update(is_open=False)
            path = self.tournament.get_absolute_url()
            # After the commit, because a match must never be locked after a tournament.
            transaction.on_commit(
                lambda: notifications.close_waiting_rooms(match_ids, path), robust=True
            )

    def _discard(
        self, after: Ledger, changed: list[int], deciding: int, confirmed: Confirmed
    ) -> None:
        overview, before, decided = self.overview, self.ledger, after.results.get(deciding)
        undone = [(number, before.results[number]) for number in after.invalid_results]
        reports = [(n, each) for n in changed for each in overview.reported_results(n)]
        stopped = [
            number
            for number, live in get_live_games(self.tournament, changed).items()
            if live.has_begun
            and not (decided and (number, live.outcome) == (deciding, decided.outcome))
        ]
        reordered = before.stored_tables.keys() - after.stored_tables.keys()
        other_reports = [(number, each) for number, each in reports if number != deciding]

        def describe(text: str, results: list[tuple[int, LedgerResult]]) -> list[str]:
            sentences = ((n, labels.result_sentence(overview, each)) for n, each in results)
            return [text % {"number": number, "result": sentence} for number, sentence in sentences]

        details = describe(_("Game %(number)s would be undone. %(result)s"), undone)
        details += describe(
            _("The score reported for game %(number)s would be discarded. %(result)s"),
            other_reports,
        )
        text = _("%(game)s. It is being played now, and would no longer count.")
        details += [text % {"game": labels.game_name(overview, before.game(n))} for n in stopped]
        if reordered:
            details.append(_("These standings would be ordered again, by today’s tie-breaks."))
        if details:
            message = _("This would cut a game short. Go ahead?")
            if len(details) > len(stopped):
                message = _("Other results depend on this. Go ahead?")
            subject = undone, other_reports, stopped, reordered
            require_confirmation(confirmed, subject, message, _("Yes, go ahead"), details)
        for number, result in undone:
            self.log(EventType.UNDONE, game=number, before=result)
        for number, result in reports if decided else other_reports:
            if (number, result) != (deciding, decided):
                self.log(EventType.REPORT_DISCARDED, game=number, before=result)
        for number in stopped:
            self.log(EventType.CALLED_OFF, game=number)


def confirm_overwrite(
    confirmed: Confirmed, seen: str, current: object, details: Sequence[str]
) -> None:
    """Asks before a form replaces a change that was made after its page was opened.

    `seen` is the token of the value that the page showed. `details` describe the current value.
    """
    if seen and seen != make_token(current):
        message = _("Someone changed this after you opened the page. Replace their change?")
        lines = [_("It is now:"), *details]
        require_confirmation(
            confirmed, ("overwrite", current), message, _("Yes, replace it"), lines
        )


@contextmanager
def lock_tournament(
    code: str, player_id: UUID | None = None, read_only: bool = False
) -> Iterator[LockedTournament]:
    """Saves the tournament afterwards with a new version, so that open pages update.

    `read_only` is for opening a table or a scoresheet, which does not change the Overview. A whole
    round does that at once, and each new version would make every worker render the page again.
    """
    with transaction.atomic():
        tournament = Tournament.objects.filter(code=code).select_for_update(no_key=True).first()
        if tournament is None:
            raise NoSuchTournament
        overview = get_overview_for_update(tournament)
        role = overview.get_role(player_id) if player_id else SPECTATOR
        yield LockedTournament(overview, role, player_id)
        if tournament.pk and not read_only:
            tournament.version += 1
            tournament.save()

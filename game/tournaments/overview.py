"""An immutable snapshot of a tournament, used both to render it and to validate changes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _

from game.rules import Ruleset
from game.web.exceptions import Refusal

from .competition.fixtures import MIN_ENTRANTS, Format, Plan, Stage, make_plan
from .competition.ledger import Game, Ledger, Withdrawal
from .competition.outcomes import LedgerResult, Outcome
from .lineups import Lineup
from .live_games import LiveGame
from .models import EntrantPlace, Tournament


@dataclass(frozen=True, slots=True)
class EntrantInfo:
    """`players` has one item for each place: a player's id, or None while the place is free."""

    number: int
    key: str
    lineup: Lineup
    players: tuple[UUID | None, ...]


class PendingReport(NamedTuple):
    side: int
    outcome: Outcome
    by_stand_in: bool


class Role(NamedTuple):
    is_organiser: bool
    entrant: int | None

    def side_in(self, game: Game) -> int | None:
        is_theirs = self.entrant is not None and self.entrant in game.entrants
        return game.entrants.index(self.entrant) if is_theirs else None

    def require_organiser(self, or_entrant: int | None = None) -> None:
        if not self.is_organiser and (or_entrant is None or self.entrant != or_entrant):
            raise Refusal(_("Only an organiser can do that."), 403)

    def can_report(self, game: Game) -> bool:
        return self.is_organiser or self.side_in(game) is not None


SPECTATOR = Role(is_organiser=False, entrant=None)


@dataclass(frozen=True)
class Overview:
    tournament: Tournament
    entrants: Mapping[int, EntrantInfo]
    organisers: frozenset[UUID]
    #: None until the draw.
    ledger: Ledger | None
    reports: Mapping[int, list[PendingReport]]
    #: The table's code for each game that was played online.
    replays: Mapping[int, str]

    @property
    def code(self) -> str:
        return self.tournament.code

    @property
    def status(self) -> str:
        return "waiting" if not self.ledger else "finished" if self.ledger.is_over else "playing"

    @property
    def lineups(self) -> list[Lineup]:
        return [each.lineup for each in self.entrants.values()]

    @property
    def entrant_count(self) -> int:
        return entrant_count(self.lineups)

    @property
    def plan(self) -> Plan | None:
        """Before the draw, this is the plan for those who have entered so far."""
        if self.entrant_count < MIN_ENTRANTS:
            return None
        return make_plan(
            Format(self.tournament.format), self.entrant_count, self.tournament.third_place
        )

    def name(self, number: int) -> str:
        entrant = self.entrants.get(number)
        return (entrant and entrant.lineup.name) or _("Entrant %(number)s") % {"number": number}

    def get_role(self, player_id: UUID) -> Role:
        return Role(player_id in self.organisers, self._entrant_by_player.get(player_id))

    def player_ids(self, *entrants: int | None) -> list[UUID]:
        """The players of these entrants who have taken their places."""
        known = (self.entrants[each] for each in entrants if each and each in self.entrants)
        return [player for entrant in known for player in entrant.players if player]

    def entrant(self, number: int) -> EntrantInfo:
        if number not in self.entrants:
            raise Refusal(_("That entrant is not in this tournament."), 404)
        return self.entrants[number]

    def game(self, number: int) -> Game:
        if not self.ledger or not 0 < number <= len(self.ledger.games):
            raise Refusal(_("This tournament has no such game."), 404)
        return self.ledger.game(number)

    def next_game(self, entrant: int, live_games: Collection[int]) -> Game | None:
        """A game that is being played or was reported comes before one that is only scheduled."""
        games = self.ledger.games_for(entrant) if self.ledger else []
        return min(
            (game for game in games if game.outcome is None),
            key=lambda game: (game.number not in live_games, game.number not in self.reports),
            default=None,
        )

    def begun_games(self, live_games: Mapping[int, LiveGame]) -> set[int]:
        """The numbers of the games that have a result or a report, or are being played."""
        in_play = (number for number, live in live_games.items() if live.has_begun)
        return {*self.ledger.results, *self.reports, *in_play} if self.ledger else set()

    def rules_for(self, game: Game) -> Ruleset:
        rules = self.tournament.ruleset
        if game.fixture.stage != Stage.FINAL:
            return rules
        return replace(rules, chicas_to_win=max(rules.chicas_to_win, self.tournament.final_chicas))

    @cached_property
    def _entrant_by_player(self) -> dict[UUID, int]:
        entrants = self.entrants.values()
        return {player: each.number for each in entrants for player in each.players if player}


def entrant_count(lineups: list[Lineup]) -> int:
    """The number of entrants after those who entered alone have been paired."""
    return len(lineups) - sum(lineup.alone for lineup in lineups) // 2


def load_overview(tournament: Tournament) -> Overview:
    reports: dict[int, list[PendingReport]] = {}
    for each in tournament.reports.order_by("side"):
        report = PendingReport(each.side, msgspec.convert(each.outcome, Outcome), each.by_stand_in)
        reports.setdefault(each.game, []).append(report)
    rows = list(tournament.results.values_list("game", "result", "table"))
    results = {game: msgspec.convert(result, LedgerResult) for game, result, _table in rows}
    return Overview(
        tournament,
        _load_entrants(tournament),
        frozenset(tournament.organisers.values_list("player", flat=True)),
        _make_ledger(tournament, results) if tournament.order else None,
        reports,
        {game: table for game, _result, table in rows if table},
    )


def _make_ledger(tournament: Tournament, results: dict[int, LedgerResult]) -> Ledger:
    plan = make_plan(Format(tournament.format), len(tournament.order), tournament.third_place)
    withdrawals = tuple(Withdrawal(*each) for each in tournament.withdrawals)
    return Ledger(plan, tuple(tournament.order), tuple(tournament.lot), results, withdrawals)


def _load_entrants(tournament: Tournament) -> dict[int, EntrantInfo]:
    places = EntrantPlace.objects.filter(entrant__tournament=tournament)
    rows = places.order_by("entrant__number", "position").values_list(
        "entrant__number", "entrant__key", "entrant__team", "entrant__joiner", "name", "player"
    )
    found: dict[int, EntrantInfo] = {}
    for (number, key, team, joiner), own in groupby(rows, itemgetter(0, 1, 2, 3)):
        names, players = zip(*(row[4:] for row in own), strict=True)
        lineup = Lineup(team, names, joiner, alone=tournament.in_pairs and len(names) == 1)
        found[number] = EntrantInfo(number, key, lineup, players)
    return found

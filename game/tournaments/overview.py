"""An immutable snapshot of a tournament, used both to render it and to validate changes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _

from game.rules import Ruleset
from game.web.exceptions import Refusal

from .competition.fixtures import MIN_ENTRANTS, Format, Plan, Stage, make_plan
from .competition.ledger import Game, Ledger, Withdrawal
from .competition.outcomes import LedgerResult, Outcome
from .competition.standings import TableRow, TieDecision
from .contact_details import remove_contact_details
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
    is_deserted: bool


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
        return get_plan(self.tournament, self.entrant_count)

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
        if not self.ledger:
            return set()
        # A reader without the lock may see a game that a latecomer has only just added.
        return {
            n
            for n in (*self.ledger.results, *self.reports, *in_play)
            if n <= len(self.ledger.games)
        }

    def reported_results(self, number: int) -> list[LedgerResult]:
        pair = self.game(number).pair
        return [LedgerResult(pair, each.outcome) for each in self.reports.get(number, []) if pair]

    def rules_for(self, game: Game) -> Ruleset:
        assert self.ledger
        chicas = self.chicas_by_round[self.ledger.plan.round_key(game.fixture)]
        return replace(self.tournament.ruleset, chicas_to_win=chicas)

    @cached_property
    def chicas_by_round(self) -> dict[str, int]:
        """The chicas that win a game, by round key."""
        usual = self.tournament.ruleset.chicas_to_win
        chosen = {
            Stage.FINAL: max(usual, self.tournament.final_chicas),
            **self.tournament.round_chicas,
        }
        return (
            {key: chosen.get(key, usual) for key in self.ledger.plan.round_keys}
            if self.ledger
            else {}
        )

    @property
    def deserted_entrants(self) -> list[int]:
        """Those still in the tournament whose players have all deleted their data."""
        deserted = (each.number for each in self.entrants.values() if each.is_deserted)
        return [each for each in deserted if not self.ledger or self.ledger.is_still_in(each)]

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
        _load_ledger(tournament, results) if tournament.order else None,
        reports,
        {game: table for game, _result, table in rows if table},
    )


def get_plan(tournament: Tournament, entrants: int) -> Plan:
    latecomers = tuple(tournament.latecomers)
    format, drawn = Format(tournament.format), entrants - len(latecomers)
    return make_plan(format, drawn, tournament.third_place, latecomers, tournament.ranks_qualifiers)


def store_ledger(tournament: Tournament, ledger: Ledger) -> None:
    """Sets the tournament's fields. The results have rows of their own."""
    for name in ("order", "lot", "withdrawals", "tie_decisions", "stored_tables"):
        setattr(tournament, name, msgspec.to_builtins(getattr(ledger, name)))


def _load_ledger(tournament: Tournament, results: dict[int, LedgerResult]) -> Ledger:
    return Ledger(
        get_plan(tournament, len(tournament.order)),
        tuple(tournament.order),
        tuple(tournament.lot),
        results,
        msgspec.convert(tournament.withdrawals, tuple[Withdrawal, ...]),
        msgspec.convert(tournament.tie_decisions, tuple[TieDecision, ...]),
        msgspec.convert(tournament.stored_tables, dict[int, tuple[TableRow, ...]], str_keys=True),
    )


def _load_entrants(tournament: Tournament) -> dict[int, EntrantInfo]:
    places = EntrantPlace.objects.filter(entrant__tournament=tournament).select_related("entrant")
    found = {}
    for entrant, own in groupby(
        places.order_by("entrant__number", "position"), lambda p: p.entrant
    ):
        # Contact details are removed here too, because earlier releases stored them.
        names, players = zip(
            *((remove_contact_details(p.name), p.player_id) for p in own), strict=True
        )
        alone = tournament.in_pairs and len(names) == 1
        lineup = Lineup(remove_contact_details(entrant.team), names, entrant.joiner, alone)
        is_deserted = entrant.player_erased and not any(names + players)
        found[entrant.number] = EntrantInfo(
            entrant.number, entrant.key, lineup, players, is_deserted
        )
    return found

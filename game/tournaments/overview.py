"""A tournament as a value: all that is needed to show it, or to judge a change to it."""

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

from .competition.fixtures import FEWEST_ENTRANTS, Format, Plan, Stage, plan_of
from .competition.ledger import Game, Ledger, Withdrawal
from .competition.outcomes import Outcome, Result
from .entries import Entry
from .models import Place, Tournament


@dataclass(frozen=True, slots=True)
class Competitor:
    """An entrant. `players` has an item for each place, which is None until it is taken."""

    number: int
    key: str
    entry: Entry
    players: tuple[UUID | None, ...]


class Said(NamedTuple):
    side: int
    outcome: Outcome
    by_stand_in: bool


class Role(NamedTuple):
    organises: bool
    entrant: int | None

    def side_in(self, game: Game) -> int | None:
        is_theirs = self.entrant is not None and self.entrant in game.entrants
        return game.entrants.index(self.entrant) if is_theirs else None

    def has_a_say_in(self, game: Game) -> bool:
        return self.organises or self.side_in(game) is not None


NOBODY = Role(organises=False, entrant=None)


@dataclass(frozen=True)
class Overview:
    tournament: Tournament
    entrants: Mapping[int, Competitor]
    organisers: frozenset[UUID]
    #: None until the draw.
    ledger: Ledger | None
    reports: Mapping[int, list[Said]]
    #: The table's code of each game that was decided online.
    replays: Mapping[int, str]

    @property
    def code(self) -> str:
        return self.tournament.code

    @property
    def status(self) -> str:
        return "waiting" if not self.ledger else "finished" if self.ledger.is_over else "playing"

    @property
    def entries(self) -> list[Entry]:
        return [each.entry for each in self.entrants.values()]

    @property
    def field_size(self) -> int:
        return field_size(self.entries)

    @property
    def plan(self) -> Plan | None:
        """Before the draw, what it would be with those who have entered so far."""
        if self.field_size < FEWEST_ENTRANTS:
            return None
        return plan_of(Format(self.tournament.format), self.field_size, self.tournament.third_place)

    def name(self, number: int) -> str:
        entrant = self.entrants.get(number)
        return (entrant and entrant.entry.name) or _("Entrant %(number)s") % {"number": number}

    def role_of(self, player_id: UUID) -> Role:
        return Role(player_id in self.organisers, self._entrant_of.get(player_id))

    def players_of(self, *entrants: int | None) -> list[UUID]:
        """Those who have taken their places."""
        known = (self.entrants[each] for each in entrants if each and each in self.entrants)
        return [player for entrant in known for player in entrant.players if player]

    def entrant(self, number: int) -> Competitor:
        if number not in self.entrants:
            raise Refusal(_("That entrant is not in this tournament."), 404)
        return self.entrants[number]

    def game(self, number: int) -> Game:
        if not self.ledger or not 0 < number <= len(self.ledger.games):
            raise Refusal(_("This tournament has no such game."), 404)
        return self.ledger.game(number)

    def next_game(self, entrant: int, underway: Collection[int]) -> Game | None:
        """One that has got further comes before those that only stand earlier in the order."""
        games = self.ledger.games_of(entrant) if self.ledger else []
        return min(
            (game for game in games if game.outcome is None),
            key=lambda game: (game.number not in underway, game.number not in self.reports),
            default=None,
        )

    def rules_of(self, game: Game) -> Ruleset:
        rules = self.tournament.ruleset
        if game.fixture.stage != Stage.FINAL:
            return rules
        return replace(rules, chicas_to_win=max(rules.chicas_to_win, self.tournament.final_chicas))

    @cached_property
    def _entrant_of(self) -> dict[UUID, int]:
        entrants = self.entrants.values()
        return {player: each.number for each in entrants for player in each.players if player}


def field_size(entries: list[Entry]) -> int:
    """How many entrants there will be, once those alone are in pairs."""
    return len(entries) - sum(entry.alone for entry in entries) // 2


def read_overview(tournament: Tournament) -> Overview:
    reports: dict[int, list[Said]] = {}
    for each in tournament.reports.order_by("side"):
        said = Said(each.side, msgspec.convert(each.outcome, Outcome), each.by_stand_in)
        reports.setdefault(each.game, []).append(said)
    rows = list(tournament.results.values_list("game", "result", "table"))
    results = {game: msgspec.convert(result, Result) for game, result, _table in rows}
    return Overview(
        tournament,
        _competitors(tournament),
        frozenset(tournament.organisers.values_list("player", flat=True)),
        _ledger(tournament, results) if tournament.order else None,
        reports,
        {game: table for game, _result, table in rows if table},
    )


def _ledger(tournament: Tournament, results: dict[int, Result]) -> Ledger:
    plan = plan_of(Format(tournament.format), len(tournament.order), tournament.third_place)
    withdrawals = tuple(Withdrawal(*each) for each in tournament.withdrawals)
    return Ledger(plan, tuple(tournament.order), tuple(tournament.lot), results, withdrawals)


def _competitors(tournament: Tournament) -> dict[int, Competitor]:
    places = Place.objects.filter(entrant__tournament=tournament)
    rows = places.order_by("entrant__number", "position").values_list(
        "entrant__number", "entrant__key", "entrant__team", "entrant__joiner", "name", "player"
    )
    found: dict[int, Competitor] = {}
    for (number, key, team, joiner), own in groupby(rows, itemgetter(0, 1, 2, 3)):
        names, players = zip(*(row[4:] for row in own), strict=True)
        entry = Entry(team, names, joiner, alone=tournament.in_pairs and len(names) == 1)
        found[number] = Competitor(number, key, entry, players)
    return found

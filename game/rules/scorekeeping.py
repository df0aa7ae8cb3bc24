"""Keeps the score of a match played with real cards, from what the players call out.

Each call is scored by passing a sample position to the engine, so no rule is repeated here.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from .cards import DECK
from .counting import Count, count_piles
from .engine import chicas_won
from .errors import RulesError, gettext_noop
from .notation import Move
from .ruleset import Ruleset
from .scoring import (
    LIMPIA_STOPS_AT,
    RONDA_STOPS_AT,
    WINNING_SCORE,
    Withheld,
    evaluate_move,
    ronda_bonus,
    ronda_points,
)
from .state import Chica, Ending

_PLAYED, _FALLEN, _BYSTANDER = "5o", "5c", "Ke"
_A_RONDA = ("5c", "5e", "5b")


class Call(StrEnum):
    CAIDA = "caida"
    LIMPIA = "limpia"
    CAIDA_Y_LIMPIA = "caida_y_limpia"
    RONDA = "ronda"
    CAIDA_EN_RONDA = "caida_en_ronda"
    CAIDA_EN_RONDA_Y_LIMPIA = "caida_en_ronda_y_limpia"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FOUR_CAIDAS = "four_caidas"
    COUNT = "count"


_ON_A_RONDA = (Call.CAIDA_EN_RONDA, Call.CAIDA_EN_RONDA_Y_LIMPIA)
_CLEARING = (Call.LIMPIA, Call.CAIDA_Y_LIMPIA, Call.CAIDA_EN_RONDA_Y_LIMPIA)
_OUTRIGHT = (Call.FOUR_OF_A_KIND, Call.FOUR_CAIDAS)


@dataclass(frozen=True, slots=True)
class ScoreCall:
    """A call by a side. For a count, `side` is the dealer's side and `piles` is required."""

    call: Call
    side: int
    piles: tuple[int, int] = (0, 0)


@dataclass(frozen=True, slots=True)
class ScoredCall:
    """A call's points by side, the score limit that reduced them, and the chica that it ended."""

    mark: ScoreCall
    points: tuple[int, int] = (0, 0)
    stopped_at: int | None = None
    count: Count | None = None
    chica: Chica | None = None


@dataclass(frozen=True, slots=True)
class ScoreState:
    """The score of a match after the calls in `paid`."""

    rules: Ruleset
    scores: tuple[int, int] = (0, 0)
    chicas: tuple[Chica, ...] = ()
    paid: tuple[ScoredCall, ...] = ()

    @property
    def winner(self) -> int | None:
        return match_winner(self.chicas, self.rules)

    @property
    def won(self) -> tuple[int, int]:
        return chicas_won(self.chicas)

    def worth(self, mark: ScoreCall) -> ScoredCall:
        """Returns what the call would score now. Raises RulesError if it is not allowed."""
        if self.winner is not None:
            raise RulesError(gettext_noop("The match is already over."))
        if mark.call not in get_allowed_calls(self.rules):
            raise RulesError(gettext_noop("These rules do not have that call."))
        if mark.call == Call.COUNT:
            return self._counted(mark)
        points, limit = _points(mark.call, self.scores[mark.side], self.rules)
        return ScoredCall(mark, (0, points) if mark.side else (points, 0), limit)

    def after(self, mark: ScoreCall) -> "ScoreState":
        paid = self.worth(mark)
        scores = (self.scores[0] + paid.points[0], self.scores[1] + paid.points[1])
        if mark.call in _OUTRIGHT:
            chica = Chica(scores, mark.side, Ending(mark.call))
        elif max(scores) >= WINNING_SCORE:
            ending = {Call.COUNT: Ending.COUNT, Call.LIMPIA: Ending.LIMPIA}.get(mark.call)
            chica = Chica(scores, scores.index(max(scores)), ending or Ending.CAIDA)
        else:
            return replace(self, scores=scores, paid=(*self.paid, paid))
        chicas = (*self.chicas, chica)
        goes_on = match_winner(chicas, self.rules) is None
        paid = replace(paid, chica=chica)
        return ScoreState(self.rules, (0, 0) if goes_on else scores, chicas, (*self.paid, paid))

    def _counted(self, mark: ScoreCall) -> ScoredCall:
        if sum(mark.piles) > len(DECK) or min(mark.piles) < 0:
            raise RulesError(
                gettext_noop("That makes %(cards)s cards, and the deck has 40. Count them again."),
                cards=sum(mark.piles),
            )
        count = count_piles(mark.piles, self.scores, mark.side, self.rules)
        return ScoredCall(mark, (count.points(0), count.points(1)), count=count)


def replay_calls(marks: Iterable[ScoreCall], rules: Ruleset) -> ScoreState:
    tally = ScoreState(rules)
    for mark in marks:
        tally = tally.after(mark)
    return tally


def get_allowed_calls(rules: Ruleset) -> tuple[Call, ...]:
    optional = {
        Call.RONDA: rules.ronda,
        Call.FOUR_OF_A_KIND: rules.four_of_a_kind_wins,
        Call.FOUR_CAIDAS: rules.four_caidas_win,
        **dict.fromkeys(_ON_A_RONDA, rules.ronda and rules.caida_en_ronda),
    }
    return tuple(call for call in Call if optional.get(call, True))


def match_winner(chicas: Sequence[Chica], rules: Ruleset) -> int | None:
    """Returns the side that has won the match, or None."""
    if chicas and rules.zapatero_ends_match and chicas[0].zapatero:
        return chicas[0].winner
    won = chicas_won(tuple(chicas))
    return won.index(max(won)) if max(won) >= rules.chicas_to_win else None


def _points(call: Call, score: int, rules: Ruleset) -> tuple[int, int | None]:
    if call in _OUTRIGHT:
        return 0, None
    if call == Call.RONDA:
        points = ronda_points(_A_RONDA, score, rules)
        return points, None if points else RONDA_STOPS_AT
    mesa = (_FALLEN,) if call in _CLEARING else (_FALLEN, _BYSTANDER)
    last = None if call == Call.LIMPIA else _FALLEN
    made = evaluate_move(Move(_PLAYED, (_FALLEN,)), mesa, last, score, rules)
    limit = LIMPIA_STOPS_AT if Withheld.NO_LIMPIA_FROM_38 in made.withheld else None
    if call not in _ON_A_RONDA:
        return made.points, limit
    bonus = ronda_bonus(_FALLEN, _A_RONDA, score, rules)
    return made.points + bonus, limit if bonus else RONDA_STOPS_AT

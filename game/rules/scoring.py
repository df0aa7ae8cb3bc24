"""Points during play: caída, limpia and ronda."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from .captures import get_legal_moves, run_above
from .cards import Card, in_run_order
from .claims import get_missed_claims
from .notation import Claim, Move
from .ruleset import Ruleset

WINNING_SCORE = 40
CAIDA_POINTS = 2
LIMPIA_POINTS = 2
LIMPIA_STOPS_AT = 38
RONDA_STOPS_AT = 30
CAIDAS_TO_WIN = 4
ZAPATERO_UNDER = 10


class Withheld(StrEnum):
    """Why a play scored less than a player might expect."""

    ADDITION_IS_NO_CAIDA = "addition_is_no_caida"
    RUN_IS_NO_CAIDA = "run_is_no_caida"
    NO_CAIDA_ACROSS_DEALS = "no_caida_across_deals"
    NO_LIMPIA_FROM_38 = "no_limpia_from_38"
    BOTH_PAY_AS_ONE = "both_pay_as_one"


@dataclass(frozen=True, slots=True)
class Play:
    """A legal move and its results. `limpia` is true even if the limpia scores nothing.

    `gap` is the missing rank that stopped the run. By eye it is always None, because it would
    reveal that the run was complete, and `missed` is what the next seat may claim. `points`
    excludes the bonus for a caída en ronda, because a ronda's rank is secret.
    """

    move: Move
    run: tuple[Card, ...] = ()
    gap: str | None = None
    caida: bool = False
    limpia: bool = False
    points: int = 0
    withheld: tuple[Withheld, ...] = ()
    missed: tuple[Claim, ...] = ()

    @property
    def takes(self) -> tuple[Card, ...]:
        """Every card that leaves the mesa, low to high."""
        return self.move.targets + self.run

    @property
    def is_addition(self) -> bool:
        return len(self.move.targets) > 1

    @property
    def most_missed(self) -> tuple[Card, ...]:
        """The cards of the largest claim that the play allows."""
        return max((claim.cards for claim in self.missed), key=len, default=())

    def mesa_after(self, mesa: Sequence[Card]) -> tuple[Card, ...]:
        takes = self.takes
        return in_run_order(
            [c for c in mesa if c not in takes] if takes else [*mesa, self.move.card]
        )


def evaluate_move(
    move: Move, mesa: Sequence[Card], last: Card | None, score: int, rules: Ruleset
) -> Play:
    """Returns the results of a legal move. `last` is the card open to a caída."""
    made = _capture(move, mesa, last, score, rules) if move.targets else Play(move)
    if rules.by_eye:
        return replace(made, missed=get_missed_claims(move, made.mesa_after(mesa), rules))
    return made


def _capture(
    move: Move, mesa: Sequence[Card], last: Card | None, score: int, rules: Ruleset
) -> Play:
    run, gap = run_above(move.card, mesa)
    if rules.by_eye:
        run, gap = run[: move.stop], None
    caida = move.targets == (last,)
    limpia = len(move.targets) + len(run) == len(mesa)

    withheld = []
    if last in run:
        withheld.append(Withheld.RUN_IS_NO_CAIDA)
    elif last in move.targets and not caida:
        withheld.append(Withheld.ADDITION_IS_NO_CAIDA)

    points = CAIDA_POINTS if caida else 0
    if limpia and score >= LIMPIA_STOPS_AT:
        withheld.append(Withheld.NO_LIMPIA_FROM_38)
    elif limpia and caida:
        points = rules.caida_y_limpia
        if points < CAIDA_POINTS + LIMPIA_POINTS:
            withheld.append(Withheld.BOTH_PAY_AS_ONE)
    elif limpia:
        points = LIMPIA_POINTS
    return Play(move, run, gap, caida, limpia, points, tuple(withheld))


def legal_plays(
    hand: Sequence[Card], mesa: Sequence[Card], last: Card | None, score: int, rules: Ruleset
) -> tuple[Play, ...]:
    return tuple(
        evaluate_move(move, mesa, last, score, rules)
        for card in hand
        for move in get_legal_moves(card, mesa, rules)
    )


def of_a_kind(hand: Sequence[Card], at_least: int) -> tuple[Card, ...]:
    """Returns the cards whose rank appears at least that many times in the hand."""
    counts = Counter(card[0] for card in hand)
    return in_run_order(card for card in hand if counts[card[0]] >= at_least)


def get_caida_en_ronda_bonus(score: int, rules: Ruleset) -> int:
    """Returns the extra points for a caída on a ronda, by a side that has `score` points."""
    pays = rules.caida_en_ronda and score < RONDA_STOPS_AT
    return rules.caida_en_ronda - CAIDA_POINTS if pays else 0


def ronda_bonus(fallen: Card, dealt: Sequence[Card], score: int, rules: Ruleset) -> int:
    """Returns the extra points for a caída on `fallen`, one of the five cards `dealt`."""
    return get_caida_en_ronda_bonus(score, rules) if fallen in of_a_kind(dealt, 3) else 0


def ronda_points(hand: Sequence[Card], score: int, rules: Ruleset) -> int:
    return rules.ronda if score < RONDA_STOPS_AT and of_a_kind(hand, 3) else 0

"""A position on its own, outside any match: a hand, a mesa, a score and the rules."""

from dataclasses import dataclass

from .captures import check_move
from .cards import HAND_SIZE, RANKS, Card, in_run_order
from .claims import check_claim, get_missed_claims
from .errors import RulesError, gettext_noop
from .json_fields import JsonFields
from .notation import Claim, Move, check_distinct, parse_card, parse_move
from .ruleset import CLASICO, Ruleset
from .scoring import WINNING_SCORE, Play, evaluate_move, legal_plays


@dataclass(frozen=True, slots=True)
class Position:
    """`last` is the card open to a caída, and `score` is the score of the side to move.

    `previous` is the play that is open to a claim. By default it is the play that laid `last`.
    """

    hand: tuple[Card, ...]
    mesa: tuple[Card, ...] = ()
    last: Card | None = None
    score: int = 0
    rules: Ruleset = CLASICO
    previous: Move | None = None

    def __post_init__(self) -> None:
        check_distinct([*self.hand, *self.mesa])
        if len({card[0] for card in self.mesa}) < len(self.mesa):
            raise RulesError(gettext_noop("The mesa never holds two cards of one rank."))
        if self.last is not None and self.last not in self.mesa:
            raise RulesError(gettext_noop("The last card played must be on the mesa."))
        if (move := self.previous) and not self._could_follow(move):
            raise RulesError(
                gettext_noop("This position cannot follow the play %(move)s."), move=str(move)
            )

    def _could_follow(self, move: Move) -> bool:
        if not move.targets:
            return move.card in self.mesa and self.last in (None, move.card)
        gone = {move.card, *move.targets}
        left_some = move.stop is None or bool(get_missed_claims(move, self.mesa, self.rules))
        return left_some and self.last is None and gone.isdisjoint((*self.hand, *self.mesa))

    @property
    def claims(self) -> tuple[Claim, ...]:
        previous = self.previous or (Move(self.last) if self.last else None)
        return get_missed_claims(previous, self.mesa, self.rules)

    def validate_claim(self, claim: Claim) -> None:
        """Raises IllegalMove unless the claim is open."""
        check_claim(Claim(in_run_order(claim.cards)), self.claims, self.rules)

    def legal_plays(self) -> tuple[Play, ...]:
        return legal_plays(self.hand, self.mesa, self.last, self.score, self.rules)

    def validate(self, move: Move | str) -> Play:
        """Returns what the move takes and scores, or raises IllegalMove."""
        move = parse_move(str(move))
        check_move(move, self.hand, self.mesa, self.rules)
        return evaluate_move(move, self.mesa, self.last, self.score, self.rules)


def position_from_json(data: object) -> Position:
    fields = JsonFields(data)
    return Position(
        hand=tuple(fields.cards("hand", range(1, HAND_SIZE + 1))),
        mesa=in_run_order(fields.cards("mesa", range(len(RANKS) + 1))),
        last=fields.read("last", parse_card) if "last" in fields else None,
        score=fields.number("score", range(WINNING_SCORE)) if "score" in fields else 0,
        rules=fields.rules(),
        previous=fields.read("previous", parse_move) if "previous" in fields else None,
    )

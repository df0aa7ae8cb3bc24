"""Exact values for the last deal of a two-seat hand, where the rival holds every unseen card.

A move's value assumes the best play by both sides to the end of the hand. It is the points that
the mover makes from that move on, less the rival's, or plus or minus `WIN` if the chica is decided.
"""

from functools import cache
from typing import NamedTuple

from game.rules import DECK, PRESETS, Card, Move, Play, SeatView, count_piles, in_run_order
from game.rules.dealing import deals_in_a_hand
from game.rules.errors import RulesError, gettext_noop
from game.rules.scoring import LIMPIA_STOPS_AT, WINNING_SCORE, legal_plays

RULES = PRESETS["clasico"]
WIN = 100

Cards = tuple[Card, ...]


class OpenPosition(NamedTuple):
    """A position with both hands known. Each pair has the side to move first."""

    hands: tuple[Cards, Cards]
    mesa: Cards
    last: Card | None
    scores: tuple[int, int]
    piles: tuple[int, int]

    @property
    def is_over(self) -> bool:
        return not self.hands[0] or self.scores[1] >= WINNING_SCORE

    def legal_plays(self) -> tuple[Play, ...]:
        return legal_plays(self.hands[0], self.mesa, self.last, self.scores[0], RULES)

    def after(self, play: Play) -> "OpenPosition":
        """The position that the rival then faces."""
        card, taken = play.move.card, len(play.takes)
        return OpenPosition(
            (self.hands[1], tuple(each for each in self.hands[0] if each != card)),
            play.mesa_after(self.mesa),
            None if taken else card,
            (self.scores[1], self.scores[0] + play.points),
            (self.piles[1], self.piles[0] + (taken + 1 if taken else 0)),
        )


def reveal(view: SeatView) -> OpenPosition:
    """Raises RulesError for a view that is not of such a deal."""
    if view.seats != 2 or view.rules != RULES or view.deal_number != deals_in_a_hand(2):
        raise RulesError(
            gettext_noop("Only the last deal of a two-seat hand under clasico can be solved.")
        )
    played = {move.card for move in view.plays}
    is_own_turn = view.turn == view.seat and len(view.hand) == view.cards_held(view.seat)
    is_mesa_real = played >= set(view.mesa) and sum(view.piles) + len(view.mesa) == len(played)
    if not (is_own_turn and is_mesa_real):
        raise RulesError(gettext_noop("The plays do not lead to this hand, mesa and piles."))
    unseen = in_run_order(set(DECK) - played - set(view.hand))
    own, other = view.side, 1 - view.side
    scores, piles = (view.scores[own], view.scores[other]), (view.piles[own], view.piles[other])
    return OpenPosition((view.hand, unseen), view.mesa, view.last, scores, piles)


def solve(view: SeatView) -> dict[Move, int]:
    """Returns the value of every legal move."""
    return {play.move: value for play, value in evaluate(reveal(view)).items()}


def evaluate(position: OpenPosition) -> dict[Play, int]:
    lead, values = position.scores[0] - position.scores[1], {}
    for play in position.legal_plays():
        after = position.after(play)
        own, other = (_without_suits(hand) for hand in after.hands)
        last = after.last and _without_suits((after.last,))[0]
        mesa = _without_suits(after.mesa)
        final = -_search(own, other, mesa, last, *after.scores, *after.piles, -WIN, WIN)
        values[play] = final if abs(final) == WIN else final - lead
    return values


def best_line(position: OpenPosition, first: Play) -> list[Play]:
    """Returns `first`, followed by the best plays of both sides to the end."""
    line, position = [first], position.after(first)
    while not position.is_over:
        values = evaluate(position)
        line.append(max(values, key=lambda play: (values[play], play.points, len(play.takes))))
        position = position.after(line[-1])
    return line


def _without_suits(cards: Cards) -> Cards:
    """Suits never matter, and ignoring them lets equal positions share the cache."""
    return in_run_order(card[0] + "o" for card in cards)


@cache
def _outcomes(
    card: Card, mesa: Cards, is_on_last: bool, score: int
) -> list[tuple[Cards, int, int]]:
    """Returns the mesa, the points and the cards won after each play of this card."""
    plays = legal_plays([card], mesa, card if is_on_last else None, score, RULES)
    return [(p.mesa_after(mesa), p.points, len(p.takes) + 1 if p.takes else 0) for p in plays]


@cache
def _count(score: int, rival_score: int, pile: int, rival_pile: int) -> int:
    """Returns the final lead of the side that led the hand. The other side dealt."""
    count = count_piles((pile, rival_pile), (score, rival_score), 1, RULES)
    score, rival_score = score + count.points(0), rival_score + count.points(1)
    if max(score, rival_score) >= WINNING_SCORE:
        return WIN if score > rival_score else -WIN
    return score - rival_score


def _search(
    hand: Cards,
    rival_hand: Cards,
    mesa: Cards,
    last: Card | None,
    score: int,
    rival_score: int,
    pile: int,
    rival_pile: int,
    alpha: int,
    beta: int,
) -> int:
    """Negamax with alpha-beta pruning. Returns the final lead of the side to move."""
    if rival_score >= WINNING_SCORE:
        return -WIN
    if not hand:
        return _count(score, rival_score, pile, rival_pile)
    # A play depends on the score only through this limit, which keeps the cache small.
    limit = LIMPIA_STOPS_AT if score >= LIMPIA_STOPS_AT else 0
    for index, card in enumerate(hand):
        if index and hand[index - 1] == card:
            continue
        rest = hand[:index] + hand[index + 1 :]
        for left, points, won in _outcomes(card, mesa, card == last, limit):
            laid = None if won else card
            totals = rival_score, score + points, rival_pile, pile + won
            alpha = max(alpha, -_search(rival_hand, rest, left, laid, *totals, -beta, -alpha))
            if alpha >= beta:
                return alpha
    return alpha

"""A seat's view, turned into the fast form of the rules."""

import numpy as np

from game.bots.fast.actions import ACTIONS, AFTER, LEGAL, MESAS, RANK, TAKEN, Array
from game.bots.fast.batch import OPTIONS, Batch
from game.bots.knowledge import deal_start
from game.rules import Move, Ruleset, SeatView, rank_of

_ACTION_OF = {action: number for number, action in enumerate(ACTIONS)}


class ImpossibleView(ValueError):
    """No real hand leads to this view with this seat to move."""


def action_of(move: Move) -> int:
    addends = tuple(sorted(map(rank_of, move.targets))) if len(move.targets) > 1 else ()
    try:
        return _ACTION_OF[rank_of(move.card), addends]
    except KeyError:
        raise ImpossibleView(f"{move} is no addition.") from None


def option_column(rules: Ruleset) -> Array:
    return np.array([[getattr(rules, name)] for name in OPTIONS])


class Situation:
    """`now` is the game as it stands, with the other hands empty. `opening` is the same game as
    this deal began, each other hand holding what it has since played; `seen` leads between them.
    """

    def __init__(self, view: SeatView) -> None:
        if view.turn != view.seat or len(view.hand) != view.cards_held(view.seat):
            raise ImpossibleView("The plays do not leave this seat to move with that many cards.")
        self.view = view
        self.moves = {
            action_of(play.move): play.move
            for play in sorted(view.legal_plays(), key=lambda play: play.move.card)
        }
        self.seen = [action_of(move) for move in view.plays[deal_start(view) :]]
        self.opening = _opening(view)
        self.now = self.opening.select(np.zeros(1, np.intp))
        for action in self.seen:
            self.now.play(np.array([action]))
        if self.now.mesa[0] != sum(1 << rank_of(card) for card in view.mesa):
            raise ImpossibleView("The plays do not lead to this mesa.")
        self.now.scores[:, 0] = _leader_first(view, view.scores)
        self.now.piles[:, 0] = _leader_first(view, view.piles)
        self.now.last[0] = -1 if view.last is None else rank_of(view.last)
        self.now.winner[0] = -1


def _leader_first(view: SeatView, by_side: tuple[int, int]) -> tuple[int, int]:
    return by_side if view.dealer % 2 else by_side[::-1]


def _opening(view: SeatView) -> Batch:
    batch, start = Batch.fresh(view.seats, option_column(view.rules)), deal_start(view)
    batch.deal[0] = view.deal_number - 1
    scores, mesa = list(_leader_first(view, view.scores)), 0
    for turn, move in enumerate(view.plays):
        action, side = action_of(move), turn % 2
        if not LEGAL[mesa + MESAS * view.rules.two_card_additions, action]:
            raise ImpossibleView(f"{move} could not have been played.")
        taken, mesa = TAKEN[mesa, action], int(AFTER[mesa, action])
        caida = turn % (5 * view.seats) > 0 and move.targets == (view.plays[turn - 1].card,)
        if turn < start:
            batch.unplayed[RANK[action], 0] -= 1
            batch.piles[side, 0] += taken
            batch.streaks[side, 0] = (batch.streaks[side, 0] + 1) * caida
            batch.mesa[0] = mesa
        else:
            batch.hands[turn % view.seats, RANK[action], 0] += 1
            # A limpia at 38 paid nothing, so this can be too low. Only beliefs depend on it.
            scores[side] -= (
                view.rules.caida_y_limpia if caida and not mesa else 2 * (caida or not mesa)
            )
    batch.scores[:, 0] = np.maximum(scores, 0)
    for card in view.hand:
        batch.hands[len(view.plays) % view.seats, rank_of(card), 0] += 1
    for seat in view.rondas:
        batch.rondas[(seat - view.dealer - 1) % view.seats, 0] = 1
    return batch

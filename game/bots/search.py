"""Level 6 plays the policy network's first choice. Level 7 checks its best choices by playouts."""

import numpy as np

from game.bots import endgame
from game.bots.playouts import Turn, estimate
from game.rules import Claim, Move, SeatView

from .deductions import after_claim, complete_plays, get_declined_caida, wins_chica
from .vectorized import features
from .vectorized.network import RATING_UNIT, load_network, stakes
from .vectorized.situation import Situation

# Both tables are in rating units, by the number of cards in hand. _POLICY_ERROR is the policy's
# typical error between two plays. _SEARCH_MARGIN, by seat count, is how far below the best rating a
# play is still searched. Late in a deal, a search is both cheaper and more useful.
_POLICY_ERROR = {5: 0.5, 4: 0.8, 3: 1.2, 2: 2.0, 1: 2.0}
_SEARCH_MARGIN = {
    2: {5: 0.5, 4: 1.4, 3: 2.2, 2: 3.0, 1: 3.0},
    4: {5: 0.0, 4: 0.4, 3: 1.3, 2: 2.5, 1: 2.5},
}
_CANDIDATES = 4
_SAMPLES = 224
_CLAIM_SAMPLES = 448
_CAIDA_SAMPLES = 2400
# A caída or a claim is declined only for a gain of more than this many standard errors. For a
# caída, the gain must also be large enough to matter to a partner.
_STANDARD_ERRORS = 2
_MIN_GAIN_OVER_CAIDA = 0.005


def expert_move(view: SeatView, *, searches: bool) -> Move | Claim:
    turn = expert_turn(view, searches=searches)
    return turn.claim or turn.move


def expert_turn(view: SeatView, *, searches: bool) -> Turn:
    """The policy cannot compare two mesas, so playouts decide whether to claim, at both levels."""
    plain = Turn(expert_card(view, searches=searches))
    if not view.claims:
        return plain
    play = next(play for play in complete_plays(view) if play.move == plain.move)
    if wins_chica(view, play):
        return plain
    turns = [
        Turn(expert_card(after_claim(view, claim), searches=searches), claim)
        for claim in sorted(view.claims, key=lambda claim: -len(claim.cards))
    ]
    situation = Situation(view)
    chances, errors = estimate(situation, [plain, *turns], _CLAIM_SAMPLES, "claim")
    best = int(chances[1:].argmax())
    doubt = 0 if play.points else _STANDARD_ERRORS * errors[best + 1]
    if chances[0] - doubt > chances[best + 1] or _caida_to_prefer(situation, turns[best]):
        return plain
    return turns[best]


def distinct_turns(situation: Situation, first: Turn) -> list[Turn]:
    """Returns `first`, and then every other turn that misses no cards, suits aside."""
    view, turns = situation.view, {situation.step(*first): first}
    for claim in (None, *view.claims):
        for play in sorted(complete_plays(after_claim(view, claim)), key=lambda p: str(p.move)):
            turns.setdefault(situation.step(play.move, claim), Turn(play.move, claim))
    return list(turns.values())


def recommended_turn(view: SeatView) -> Turn:
    """Level 7's turn, except in the last deal of two seats, where it may count on a weak rival.

    There this is the turn with the best chance against perfect play. Level 7's wins a tie.
    """
    situation, turn = Situation(view), expert_turn(view, searches=True)
    if not endgame.is_solvable(situation.now):
        return turn
    turns = distinct_turns(situation, turn)
    chances = estimate(situation, turns, _SAMPLES, "search", wary=True).chances
    return turns[int(chances.round(4).argmax())]


def expert_card(view: SeatView, *, searches: bool) -> Move:
    """Returns the card to play without claiming first."""
    plays = sorted(complete_plays(view), key=lambda play: str(play.move))
    for play in plays:
        if len(plays) == 1 or wins_chica(view, play):
            return play.move
    situation = Situation(view)
    move = _search_move(situation) if searches else _policy_move(situation)
    return _caida_to_prefer(situation, Turn(move)) or move


def _caida_to_prefer(situation: Situation, turn: Turn) -> Move | None:
    """With four seats, returns the caída that the turn declines, unless a larger search confirms
    it.

    Without this check about one such turn in five is wrong, and a human partner notices.
    """
    view = situation.view
    if view.seats == 2 or not (caida := get_declined_caida(view, turn.claim or turn.move)):
        return None
    fall = situation.moves[situation.step(caida.move).action]
    chances, errors = estimate(situation, [Turn(fall), turn], _CAIDA_SAMPLES, "caida")
    return (
        fall
        if chances[1] - chances[0] < max(_STANDARD_ERRORS * errors[1], _MIN_GAIN_OVER_CAIDA)
        else None
    )


def _policy_move(situation: Situation) -> Move:
    choices = features.build_choices(situation.now)
    if choices.bonus.any():
        # The policy was trained without caída en ronda.
        return _search_move(situation)
    ratings = load_network(situation.now.seats).ratings(choices)
    return situation.moves[choices.actions[ratings.argmax()]]


def _search_move(situation: Situation) -> Move:
    now, network = situation.now, load_network(situation.now.seats)
    if endgame.is_solvable(now):
        turns = [Turn(situation.moves[action]) for action in sorted(situation.moves)]
        return turns[estimate(situation, turns, _SAMPLES, "search").chances.argmax()].move

    choices = features.build_choices(now)
    ratings = network.ratings(choices)
    order = np.argsort(-ratings, kind="stable")[:_CANDIDATES]
    # The bonus for caída en ronda is a rough estimate, so it widens the margin.
    cards, rough = now.cards_left(now.mover), float(np.ptp(choices.bonus))
    doubt = (_SEARCH_MARGIN[now.seats][cards] + rough) * stakes(network.win_chance(now))
    order = order[ratings[order] >= ratings.max() - doubt]
    turns = [Turn(situation.moves[action]) for action in choices.actions[order]]
    if len(turns) == 1:
        return turns[0].move

    chances, errors = estimate(situation, turns, _SAMPLES, "search")
    unit = RATING_UNIT * stakes(chances[0])
    trust = 1 / (1 + (errors / ((_POLICY_ERROR[cards] + rough / 2) * unit)) ** 2)
    gaps = trust * (chances - chances[0]) + (1 - trust) * (ratings[order] - ratings.max()) * unit
    return turns[int(gaps.argmax())].move

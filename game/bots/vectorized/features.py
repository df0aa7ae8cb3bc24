"""The inputs of the networks. They use no hand but the mover's.

The shipped weights depend on the order and scale of every input.
"""

from typing import NamedTuple

import numpy as np

from .actions import (
    AFTER,
    CLEARS,
    MESAS,
    MOST_TAKEN,
    RANK,
    RANK_COLUMN,
    SIZE,
    TAKEN,
    WIDTH,
    Array,
    bits,
    columns,
)
from .batch import OPTIONS, Batch, play_points
from .ronda_bonus import expected_bonus

F = np.float32
_OPTION_SCALE = 1 / np.array(list(OPTIONS.values()), F)[:, None]
_SCORE_STEPS = np.array([26, 30, 34, 36, 38], np.int16)[:, None, None]
_EVERY_SCORE = np.arange(2, 40, 2, dtype=np.int16)[:, None, None]
_PILE_STEPS = np.array([1, 6, 10, 13, 16, 18, 19, 20, 21, 23], np.int16)[:, None, None]
_MESA_SIZE = SIZE.astype(F)

# The first rows of Choices.plays. The simple playing styles use only these.
POINTS, CARDS, CAIDA_ODDS, LIMPIA_RISK, REPLY_CARDS = range(5)


class Choices(NamedTuple):
    """The legal plays of a batch. `context` has one column per game, and `plays` one per play.

    `bonus` is the expected points from caída en ronda. It is added to the network's output.
    """

    games: Array
    actions: Array
    context: Array
    plays: Array
    bonus: Array


def _stack(parts: list[Array], width: int) -> Array:
    return np.concatenate([part.reshape(-1, width) for part in parts], dtype=F)


def _dot(left: Array, right: Array) -> Array:
    summed: Array = np.einsum("rn,rn->n", left, right)
    return summed


def _holding_chance(batch: Batch, position: int, unseen: Array) -> Array:
    """Estimates the chance that a seat holds each rank, given the captures that it did not make."""
    declined, passed = bits(batch.declined[position]), bits(batch.passed[position])
    weight = (1 - F(0.95) * declined) * (1 - F(0.65) * passed)
    if batch.seats == 2:
        # In the last deal the rival holds every unseen card, so its earlier plays do not matter.
        weight = np.maximum(weight, batch.deal == 3)
    share = weight * (batch.cards_left(position) / (_dot(weight, unseen) + F(1e-6)))
    chance: Array = 1 - np.exp(unseen * np.log(np.maximum(1 - share, F(1e-3))))
    return chance


def build_choices(batch: Batch, made: Array | None = None) -> Choices:
    games, actions = batch.legal(made)
    mover, side, size = batch.mover, batch.mover % 2, batch.size
    others = [(mover + step) % batch.seats for step in range(1, batch.seats)]
    hand = batch.hands[mover].astype(F)
    unseen = batch.unplayed - hand
    holds = [_holding_chance(batch, other, unseen) for other in others]
    scores, piles, streaks = (
        pair[::-1] if side else pair for pair in (batch.scores, batch.piles, batch.streaks)
    )
    streaks = streaks * batch.rule["four_caidas_win"]
    turn = np.zeros((9, size), F)
    turn[[batch.ply // batch.seats, 5 + mover]] = 1
    deals_left = 8 // batch.seats - 1 - batch.deal
    context = [
        np.ones(size, F),
        turn,
        deals_left == RANK_COLUMN[:4],
        batch.options * _OPTION_SCALE,
        scores * F(1 / 20) - 1,
        scores >= _SCORE_STEPS,
        piles * F(1 / 10),
        np.clip(piles[0] - piles[1], -10, 10) * F(1 / 5),
        streaks * F(1 / 2),
        hand,
        unseen * F(1 / 2),
        holds[0],
        _dot(hand, holds[0]),
        _dot(hand, holds[-1]),
        _dot(hand, (holds[0] < 0.1).astype(F)),
        (hand > 1).sum(axis=0, dtype=F),
        batch.last >= 0,
        batch.rondas[[mover, others[0], others[-1]]],
    ]
    plays = _plays(batch, games, actions, hand, unseen, holds)
    bonus = expected_bonus(batch, games, actions, holds[0])
    return Choices(games, actions, _stack(context, size), plays, bonus)


def _plays(
    batch: Batch, games: Array, actions: Array, hand: Array, unseen: Array, holds: list[Array]
) -> Array:
    side, follower = batch.mover % 2, (batch.mover + 1) % batch.seats
    rank = RANK[actions]
    cell = rank * batch.size + games
    outcome = batch.mesa[games] * WIDTH + actions
    after, taken = AFTER.take(outcome), TAKEN.take(outcome)
    layout = after + MESAS * batch.rule["two_card_additions"][games].astype(np.intp)
    clears, takes = columns(CLEARS, layout), columns(MOST_TAKEN, layout)
    score, pile = batch.scores[side][games], batch.piles[side][games] + taken
    caida, lays = actions == batch.last[games], taken == 0
    points = play_points(caida, (after == 0) & (score < 38), batch.rule["caida_y_limpia"][games])
    card = rank.astype(np.int16) == RANK_COLUMN
    kept = columns(hand, games) - card
    copies, out = hand.take(cell), unseen.take(cell)
    threat, risk = columns(holds[0], games), holds[0].take(cell)
    exposed, follower_played = risk * lays, batch.played[follower].take(cell)
    same_rank = rank * (2 * MESAS) + layout
    cards_out = np.maximum(unseen.sum(axis=0), 1)[games]
    threatened, mesa = threat * takes, bits(after).astype(F)
    parts = [
        points * F(1 / 2),
        taken * F(1 / 2),
        lays * (1 - np.maximum(1 - batch.cards_left(follower) / cards_out, F(0)) ** out),
        _dot(threat, clears),
        threatened.max(axis=0) * F(1 / 2),
        threatened.sum(axis=0) * F(1 / 4),
        _dot(threat, mesa),
        card,
        mesa,
        _MESA_SIZE[after] * F(1 / 3),
        lays,
        caida,
        after == 0,
        actions >= 10,
        score + points >= 40,
        score + points == 38,
        np.clip(pile - 17, 0, 4) * F(1 / 2),
        pile & 1,
        copies > 1,
        (copies > 1) & lays,
        out == RANK_COLUMN[:3],
        risk,
        exposed,
        exposed * CLEARS.take(same_rank),
        lays * MOST_TAKEN.take(same_rank) * F(1 / 3),
        follower_played,
        batch.played[batch.mover].take(cell),
        batch.rondas[follower][games] * (out + follower_played >= 3),
        batch.declined[follower][games] >> rank & 1 == 1,
        batch.passed[follower][games] >> rank & 1 == 1,
        _dot(kept, clears),
        _dot(kept, mesa),
        (np.minimum(kept, 1) * takes).max(axis=0) * F(1 / 2),
        _dot(kept * (1 - threat), takes) * F(1 / 3),
        _dot(kept * (takes == 0), threat),
        ((takes == 0) * threat + (kept == 0)).min(axis=0),
    ]
    for step, held in enumerate(holds[1:], start=2):
        chance = columns(held, games)
        parts += [
            held.take(cell),
            batch.played[(batch.mover + step) % 4].take(cell),
            _dot(chance, clears),
            _dot(chance, takes) * F(1 / 4),
        ]
    return _stack(parts, len(games))


def build_value_inputs(batch: Batch) -> Array:
    """Returns the value network's inputs for games between two deals, when no seat has cards."""
    scores, piles = batch.scores, batch.piles
    lead, cards = (scores[0] - scores[1]).astype(F), (piles[0] - piles[1]).astype(F)
    urgency = 1 / np.sqrt(np.maximum(88 - scores[0] - scores[1], 8).astype(F))
    counts = scores < batch.rule["count_stops_at"]
    layout = batch.layout()
    unplayed = batch.unplayed.astype(F)
    share = unplayed / unplayed.sum(axis=0)
    parts = [
        np.ones(batch.size, F),
        lead * urgency,
        cards * urgency,
        cards * urgency * batch.rule["count_base"] * F(1 / 6),
        cards * counts * F(1 / 8),
        np.clip(cards, -2, 2) * F(1 / 2),
        scores * F(1 / 20) - 1,
        (scores >= _EVERY_SCORE) * F(1 / 2),
        counts,
        piles * F(1 / 10),
        (piles >= _PILE_STEPS) * F(1 / 2),
        batch.streaks * batch.rule["four_caidas_win"] * F(1 / 2),
        batch.deal == RANK_COLUMN[:4],
        batch.options * _OPTION_SCALE,
        bits(batch.mesa) * F(1 / 2),
        _MESA_SIZE[batch.mesa] * F(1 / 3),
        _dot(share, columns(CLEARS, layout)) * 5,
        _dot(share, columns(MOST_TAKEN, layout)),
        _dot(share, share) * 5,
    ]
    return _stack(parts, batch.size)

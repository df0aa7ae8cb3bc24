"""Plays many games at once, one per column. Tests check that it agrees with game.rules.

Seats are numbered by position: 0 leads and the last one deals, so side 0 is the side that did not
deal. All games in a batch are at the same ply of a deal.
"""

import numpy as np

from .actions import (
    AFTER,
    CAPTURING_RANKS,
    CLEARING_RANKS,
    HELD,
    LEGAL,
    MESAS,
    RANK,
    RANK_BIT,
    RANK_COLUMN,
    SIZE,
    TAKEN,
    WIDTH,
    Array,
    columns,
)

# The options that are inputs of the networks, each with its largest value.
OPTIONS = {
    "two_card_additions": 1,
    "caida_y_limpia": 4,
    "ronda": 4,
    "four_of_a_kind_wins": 1,
    "four_caidas_win": 1,
    "count_base": 6,
    "count_stops_at": 40,
    "majority_under_20": 2,
    "tie_at_20": 6,
    "tie_under_20": 2,
    "falla": 2,
}
# Every option that affects the points of a play or a count.
RULES = (*OPTIONS, "caida_en_ronda")
_COMMON_ROWS = 20 + len(RULES)
_SEAT_ROWS = 23


class Batch:
    """The attributes are NumPy views of one matrix, so `select` copies games in one operation."""

    def __init__(self, data: Array, seats: int, ply: int) -> None:
        self.data, self.seats, self.ply = data, seats, ply
        self.size: int = data.shape[1]
        self.unplayed = data[0:10]
        self.scores, self.piles, self.streaks = data[10:12], data[12:14], data[14:16]
        self.mesa, self.last, self.deal, self.winner = data[16:20]
        self.options = data[20 : 20 + len(OPTIONS)]
        self.rule = dict(zip(RULES, data[20:_COMMON_ROWS], strict=True))
        self.this_deal = data[_COMMON_ROWS:].reshape(seats, _SEAT_ROWS, self.size)
        self.hands, self.played = self.this_deal[:, 0:10], self.this_deal[:, 10:20]
        self.rondas = self.this_deal[:, 20]
        # Masks of the ranks that would have scored (`declined`) or captured (`passed`) on a turn
        # when the seat did not.
        self.declined, self.passed = self.this_deal[:, 21], self.this_deal[:, 22]

    @classmethod
    def fresh(cls, seats: int, rules: Array) -> "Batch":
        """Returns a new chica for each column of `rules`, before any card is dealt."""
        rows = _COMMON_ROWS + seats * _SEAT_ROWS
        batch = cls(np.zeros((rows, rules.shape[1]), np.int16), seats, 0)
        batch.data[20:_COMMON_ROWS] = rules
        batch.unplayed[:] = 4
        batch.last[:] = batch.winner[:] = -1
        return batch

    @property
    def mover(self) -> int:
        return self.ply % self.seats

    @property
    def deal_is_over(self) -> bool:
        return self.ply == 5 * self.seats

    def cards_left(self, position: int) -> int:
        return 5 - (self.ply + self.seats - 1 - position) // self.seats

    def select(self, games: Array) -> "Batch":
        return Batch(columns(self.data, games), self.seats, self.ply)

    def layout(self) -> Array:
        layout: Array = self.mesa + MESAS * self.rule["two_card_additions"]
        return layout

    def legal(self, made: Array | None = None) -> tuple[Array, Array]:
        """Returns (games, actions) for every play that misses no cards, sorted by game.

        `made` is the action really played in each game. If it laid a card that could add (by eye),
        it replaces that card's additions, because the player did not see them.
        """
        held = ((self.hands[self.mover] > 0) * RANK_BIT[:, None]).sum(axis=0, dtype=np.int16)
        table = LEGAL.take(self.layout(), axis=0) & HELD.take(held, axis=0)
        if made is not None:
            blind = np.flatnonzero(~table[np.arange(self.size), made])
            table[blind] &= RANK[made[blind], None] != RANK
            table[blind, made[blind]] = True
        flat = np.flatnonzero(table)
        games = flat // WIDTH
        return games, flat - games * WIDTH

    def claim(self, cards: Array) -> None:
        """Gives the mover the claimed cards: a mask of ranks for each game, which may be 0."""
        self.mesa &= ~cards
        self.piles[self.mover % 2] += SIZE[cards]
        self.last[cards != 0] = -1

    def ronda_bonus(self, faller: int) -> Array:
        """Returns the extra points for a caída by that seat on the rank of a ronda."""
        pays = (self.rondas[faller - 1] > 0) & (self.scores[faller % 2] < 30)
        bonus: Array = np.maximum(self.rule["caida_en_ronda"] - 2, 0) * pays
        return bonus

    def play(self, actions: Array, left: Array | None = None) -> None:
        """Plays one action in each game. `left` is the mask of run cards that it misses."""
        mover, side = self.mover, self.mover % 2
        layout, rank = self.layout(), RANK[actions].astype(np.int16)
        outcome = self.mesa * WIDTH + actions
        after, taken = AFTER.take(outcome), TAKEN.take(outcome)
        if left is not None:
            after, taken = after | left, taken - SIZE[left]
        caida, limpia_pays = actions == self.last, self.scores[side] < 38
        points = play_points(caida, (after == 0) & limpia_pays, self.rule["caida_y_limpia"])

        scoring = RANK_BIT[self.last] * (self.last >= 0) | CLEARING_RANKS[layout] * limpia_pays
        self.declined[mover] |= scoring * (points == 0)
        self.passed[mover] |= CAPTURING_RANKS[layout] * (taken == 0)

        card = rank == RANK_COLUMN
        if self.rule["caida_en_ronda"].any():
            ronda = self.hands[mover - 1] + self.played[mover - 1] >= 3
            points += self.ronda_bonus(mover) * (caida & (ronda & card).any(axis=0))
        self.hands[mover] -= card
        self.played[mover] += card
        self.unplayed -= card
        self.mesa[:] = after
        self.last[:] = np.where(taken == 0, rank, -1)
        self.piles[side] += taken
        self.scores[side] += points
        self.streaks[side] = (self.streaks[side] + 1) * caida
        self._win(side, self.streaks[side] * self.rule["four_caidas_win"] >= 4)
        self._win(side, self.scores[side] >= 40)
        self.ply += 1

    def give(self, hands: Array) -> None:
        """Deals `hands`, counts by [position, rank, game], and scores rondas and four of a kind."""
        self.hands[:] = hands
        most = hands.max(axis=1)
        for position in range(self.seats):
            self._win(position % 2, most[position] * self.rule["four_of_a_kind_wins"] == 4)
        for position in range(self.seats):
            score = self.scores[position % 2]
            self.rondas[position] = (most[position] >= 3) & (score < 30) & (self.rule["ronda"] > 0)
            score += self.rondas[position] * self.rule["ronda"]

    def close_deal(self) -> Array:
        """Prepares the next deal. Returns the games whose hand ended: their sides are swapped."""
        self.ply = 0
        self.this_deal[:] = 0
        self.last[:] = -1
        self.deal += 1
        ended: Array = self.deal == 8 // self.seats
        if ended.any():
            self.scores += self._count() * ended
            for side in (0, 1):
                self._win(side, self.scores[side] >= 40)
            self.scores[:] = np.where(ended, self.scores[::-1], self.scores)
            self.winner[:] = np.where(ended & (self.winner >= 0), 1 - self.winner, self.winner)
            self.unplayed += ended * np.int16(4)
            for emptied in (self.piles, self.streaks, self.mesa, self.deal):
                emptied *= ~ended
        return ended

    def _count(self) -> Array:
        rule, own, other = self.rule, self.piles, self.piles[::-1]
        over = rule["count_base"] + (own - 19) // 2 * 2
        points: Array = np.where(own >= 20, over, rule["majority_under_20"]) * (own > other)
        tie = np.where(own[0] == 20, rule["tie_at_20"], rule["tie_under_20"])
        points[0] += tie * (own[0] == own[1])
        points *= self.scores < rule["count_stops_at"]
        points += rule["falla"] * ((own > 0) & (other == 0) & (self.scores < 38))
        return points

    def _win(self, side: int, won: Array) -> None:
        self.winner[won & (self.winner < 0)] = side


def first_plays(games: Array) -> Array:
    """Returns the index of each game's first play in the result of `Batch.legal`."""
    return games.searchsorted(np.arange(games[-1] + 1))


def play_points(caida: Array, paid_limpia: Array, both_pay: Array) -> Array:
    return np.where(caida & paid_limpia, both_pay, (caida | paid_limpia) * np.int16(2))


def draw_hands(pool: Array, sizes: list[int], rng: np.random.Generator) -> Array:
    """Draws random hands, by [hand, rank, game], from the counts in `pool`, by [rank, game]."""
    games = pool.shape[1]
    absent = np.arange(4) >= pool.T[:, :, None]
    order = (rng.random((games, 40)) + absent.reshape(games, 40)).argsort(axis=1)
    owner = np.repeat(np.arange(len(sizes)), sizes)
    cells = (owner * 10 + order[:, : len(owner)] // 4) * games + np.arange(games)[:, None]
    counts = np.bincount(cells.ravel(), minlength=len(sizes) * 10 * games)
    return counts.reshape(len(sizes), 10, games).astype(np.int16)

"""Levels 1 to 5: a one-move lookahead, with human-like limits of attention and memory.

Level 4 plays the daily deal, so its moves must never change or differ between machines. All
arithmetic is therefore in integers (hundredths of a point), and a test pins that level's moves.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import comb
from typing import NamedTuple

from game.rules import DECK, RANKS, Claim, Move, Play, Ruleset, SeatView, rank_of
from game.rules.scoring import CAIDAS_TO_WIN, LIMPIA_STOPS_AT, WINNING_SCORE, legal_plays

from .deductions import (
    after_claim,
    caida_streak,
    cards_won,
    closes_deal,
    complete_plays,
    count_unseen,
    declined_ranks,
    hash_view,
    wins_chica,
)

_POINT = 100
_CHICA = 12 * _POINT


@dataclass(frozen=True)
class LevelTraits:
    """How a level plays. Chances and weights are percentages.

    `memory` is the number of plays remembered. `noise` is the range of a random amount that is
    added to each rating.
    """

    misses_match: int = 0
    misses_addition: int = 0
    caida_weight: int = 0
    mesa_weight: int = 0
    memory: int = 0
    reads_rival: bool = False
    noise: int = 1
    # By eye only: the chance to miss each card of a run, and the least chance to miss an addition.
    slips: int = 0
    misses_claim: int = 0


TRAITS = {
    1: LevelTraits(misses_match=25, misses_addition=70, noise=100, slips=30, misses_claim=60),
    2: LevelTraits(misses_match=8, misses_addition=45, noise=60, slips=15, misses_claim=35),
    3: LevelTraits(caida_weight=20, noise=40, slips=5, misses_claim=10),
    4: LevelTraits(caida_weight=100, mesa_weight=50, memory=6, noise=20),
    5: LevelTraits(caida_weight=100, mesa_weight=100, memory=len(DECK), reads_rival=True),
}


class _Rating(NamedTuple):
    """Compared as a tuple: greater is better, and `noise` breaks ties."""

    wins: bool
    worth: int
    noise: int


def choose_heuristic_move(view: SeatView, traits: LevelTraits) -> Move | Claim:
    play, rating = _best_play(view, traits)
    move: Move | Claim = _cut_run_short(view, play, traits)
    overlooked = bool(view.claims) and _happens(view, "overlook claim", traits.misses_claim)
    for claim in view.claims:
        wins, worth, noise = _best_play(after_claim(view, claim), traits)[1]
        # The + 1 prefers the claim when it is exactly as good as playing on.
        after = _Rating(wins, worth + len(claim.cards) * _card_worth(view) + 1, noise)
        if after > rating and (wins or not overlooked):
            move, rating = claim, after
    return move


def _best_play(view: SeatView, traits: LevelTraits) -> tuple[Play, _Rating]:
    odds = _rival_odds(view, traits)

    def rating(play: Play) -> _Rating:
        noise = hash_view(view, f"whim {play.move}")
        worth = play.points * _POINT + cards_won(play) * _card_worth(view)
        worth -= _risk(play, view, odds, traits)
        return _Rating(wins_chica(view, play), worth + noise % traits.noise, noise)

    rated = [(play, rating(play)) for play in _noticed_plays(view, traits)]
    return max(rated, key=lambda each: each[1])


def _noticed_plays(view: SeatView, traits: LevelTraits) -> list[Play]:
    """Returns the plays that the bot sees. By eye, it may lay a card whose addition it missed."""
    plays = complete_plays(view)
    seen = [play for play in plays if not _overlooks(view, play, traits)]
    if view.rules.by_eye:
        cards = {play.move.card for play in seen}
        seen += [p for p in view.legal_plays() if not p.takes and p.move.card not in cards]
    return seen or plays


def _overlooks(view: SeatView, play: Play, traits: LevelTraits) -> bool:
    if not play.takes:
        return False
    chance = traits.misses_addition if play.is_addition else traits.misses_match
    if view.rules.by_eye and play.is_addition and not wins_chica(view, play):
        chance = max(chance, traits.slips)
    return _happens(view, f"overlook {play.move.card[0]}", chance)


def _cut_run_short(view: SeatView, play: Play, traits: LevelTraits) -> Move:
    """By eye, stops the run at the first card that the bot overlooks."""
    if view.rules.by_eye and not wins_chica(view, play):
        for stop, card in enumerate(play.run):
            if _happens(view, f"overlook run {card[0]}", traits.slips):
                return replace(play.move, stop=stop)
    return play.move


def _happens(view: SeatView, what: str, percent: int) -> bool:
    return hash_view(view, what) % 100 < percent


def _card_worth(view: SeatView) -> int:
    """Estimates the value of one more card in the pile, at the count."""
    counting = [side for side in (0, 1) if view.scores[side] < view.rules.count_stops_at]
    if max(view.piles) > len(DECK) // 2:
        return 40 if view.piles.index(max(view.piles)) in counting else 2
    return 2 + len(counting) * (30 if view.rules.count_base else 15)


def _points_worth(points: int, score: int) -> int:
    return _CHICA if score + points >= WINNING_SCORE else points * _POINT


def _rival_odds(view: SeatView, traits: LevelTraits) -> list[int]:
    """Returns the chance, in thousandths, that the next seat holds each rank."""
    counts = count_unseen(view, traits.memory)
    if traits.reads_rival and sum(counts) > view.cards_held((view.seat + 1) % view.seats):
        for rank in declined_ranks(view):
            counts[rank] = 0
    total = sum(counts)
    held = min(view.cards_held((view.seat + 1) % view.seats) or 5, total)
    return [1000 - 1000 * comb(total - count, held) // comb(total, held) for count in counts]


def _risk(play: Play, view: SeatView, odds: list[int], traits: LevelTraits) -> int:
    """Estimates what the next seat gains from its best reply, weighted by the level's traits."""
    if not (traits.caida_weight or traits.mesa_weight) or len(view.plays) + 1 == len(DECK):
        return 0
    last = None if play.takes or closes_deal(view) else play.move.card[0]
    score = view.scores[1 - view.side]
    one_short = view.rules.four_caidas_win and caida_streak(view, rivals=True) + 1 >= CAIDAS_TO_WIN
    mesa = "".join(card[0] for card in play.mesa_after(view.mesa))
    worth, losses = _card_worth(view), [0] * len(RANKS)
    for rank, caida, points, cards in _replies(mesa, last, score >= LIMPIA_STOPS_AT, view.rules):
        loss = _CHICA if caida and one_short else _points_worth(points, score) + cards * worth
        losses[rank] = max(
            losses[rank], loss * (traits.caida_weight if caida else traits.mesa_weight)
        )
    risk = 0
    for loss, chance in sorted(zip(losses, odds, strict=True)):
        risk += (loss - risk) * chance // 1000
    return risk // 100


@lru_cache(maxsize=4096)
def _replies(
    mesa: str, last: str | None, no_limpia: bool, rules: Ruleset
) -> tuple[tuple[int, bool, int, int], ...]:
    """Returns (rank, is caída, points, cards) for every capture on a mesa of these ranks."""
    hand, cards = [rank + "o" for rank in RANKS], [rank + "c" for rank in mesa]
    plays = legal_plays(hand, cards, last and last + "c", LIMPIA_STOPS_AT * no_limpia, rules)
    return tuple(
        (rank_of(play.move.card), play.caida, play.points, cards_won(play))
        for play in plays
        if play.takes and not play.missed
    )

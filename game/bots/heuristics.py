"""The lower levels: one look ahead, with the limits of a person's attention and memory.

Level 4 plays the daily deal, which must be the same game on every installation for ever. So all
sums here are in whole hundredths of a point, and a test pins that level's moves.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import comb
from typing import NamedTuple

from game.bots.knowledge import (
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
from game.rules import DECK, RANKS, Claim, Move, Play, Ruleset, SeatView, rank_of
from game.rules.scoring import CAIDAS_TO_WIN, LIMPIA_STOPS_AT, WINNING_SCORE, legal_plays

_POINT = 100
_CHICA = 12 * _POINT


@dataclass(frozen=True)
class LevelTraits:
    """Chances and weights are percentages."""

    misses_match: int = 0
    misses_addition: int = 0
    fears_caida: int = 0
    minds_mesa: int = 0
    memory: int = 0
    reads_rival: bool = False
    whim: int = 1
    #: By eye only: to lose sight of each card of a run, or of an addition otherwise seen.
    slips: int = 0
    misses_claim: int = 0


TRAITS = {
    1: LevelTraits(misses_match=25, misses_addition=70, whim=100, slips=30, misses_claim=60),
    2: LevelTraits(misses_match=8, misses_addition=45, whim=60, slips=15, misses_claim=35),
    3: LevelTraits(fears_caida=20, whim=40, slips=5, misses_claim=10),
    4: LevelTraits(fears_caida=100, minds_mesa=50, memory=6, whim=20),
    5: LevelTraits(fears_caida=100, minds_mesa=100, memory=len(DECK), reads_rival=True),
}


class _Rating(NamedTuple):
    """The greater, the better. `whim` settles ties."""

    wins: bool
    worth: int
    whim: int


def choose_heuristic_move(view: SeatView, habits: LevelTraits) -> Move | Claim:
    play, liking = _best_play(view, habits)
    move: Move | Claim = _cut_run_short(view, play, habits)
    overlooked = bool(view.claims) and _happens(view, "overlook claim", habits.misses_claim)
    for claim in view.claims:
        wins, worth, whim = _best_play(after_claim(view, claim), habits)[1]
        # Whatever is no worse than playing on is worth the shout.
        after = _Rating(wins, worth + len(claim.cards) * _card_worth(view) + 1, whim)
        if after > liking and (wins or not overlooked):
            move, liking = claim, after
    return move


def _best_play(view: SeatView, habits: LevelTraits) -> tuple[Play, _Rating]:
    odds = _rival_odds(view, habits)

    def liking(play: Play) -> _Rating:
        whim = hash_view(view, f"whim {play.move}")
        worth = play.points * _POINT + cards_won(play) * _card_worth(view)
        worth -= _risk(play, view, odds, habits)
        return _Rating(wins_chica(view, play), worth + whim % habits.whim, whim)

    rated = [(play, liking(play)) for play in _noticed_plays(view, habits)]
    return max(rated, key=lambda each: each[1])


def _noticed_plays(view: SeatView, habits: LevelTraits) -> list[Play]:
    """By eye, a card whose addition is overlooked seems to be one like any other to lay."""
    plays = complete_plays(view)
    seen = [play for play in plays if not _overlooks(view, play, habits)]
    if view.rules.by_eye:
        cards = {play.move.card for play in seen}
        seen += [p for p in view.legal_plays() if not p.takes and p.move.card not in cards]
    return seen or plays


def _overlooks(view: SeatView, play: Play, habits: LevelTraits) -> bool:
    if not play.takes:
        return False
    chance = habits.misses_addition if play.is_addition else habits.misses_match
    if view.rules.by_eye and play.is_addition and not wins_chica(view, play):
        chance = max(chance, habits.slips)
    return _happens(view, f"overlook {play.move.card[0]}", chance)


def _cut_run_short(view: SeatView, play: Play, habits: LevelTraits) -> Move:
    """By eye, the run ends at the first card that is overlooked."""
    if view.rules.by_eye and not wins_chica(view, play):
        for stop, card in enumerate(play.run):
            if _happens(view, f"overlook run {card[0]}", habits.slips):
                return replace(play.move, stop=stop)
    return play.move


def _happens(view: SeatView, what: str, percent: int) -> bool:
    return hash_view(view, what) % 100 < percent


def _card_worth(view: SeatView) -> int:
    """What a card in the pile is likely to bring at the count, or to keep from the rivals."""
    counting = [side for side in (0, 1) if view.scores[side] < view.rules.count_stops_at]
    if max(view.piles) > len(DECK) // 2:
        return 40 if view.piles.index(max(view.piles)) in counting else 2
    return 2 + len(counting) * (30 if view.rules.count_base else 15)


def _points_worth(points: int, score: int) -> int:
    return _CHICA if score + points >= WINNING_SCORE else points * _POINT


def _rival_odds(view: SeatView, habits: LevelTraits) -> list[int]:
    """For each rank, the chance in a thousand that the next seat holds it."""
    counts = count_unseen(view, habits.memory)
    if habits.reads_rival and sum(counts) > view.cards_held((view.seat + 1) % view.seats):
        for rank in declined_ranks(view):
            counts[rank] = 0
    total = sum(counts)
    held = min(view.cards_held((view.seat + 1) % view.seats) or 5, total)
    return [1000 - 1000 * comb(total - count, held) // comb(total, held) for count in counts]


def _risk(play: Play, view: SeatView, odds: list[int], habits: LevelTraits) -> int:
    """What the next seat can expect from its best answer, as far as these habits look."""
    if not (habits.fears_caida or habits.minds_mesa) or len(view.plays) + 1 == len(DECK):
        return 0
    last = None if play.takes or closes_deal(view) else play.move.card[0]
    score = view.scores[1 - view.side]
    one_short = view.rules.four_caidas_win and caida_streak(view, rivals=True) + 1 >= CAIDAS_TO_WIN
    mesa = "".join(card[0] for card in play.mesa_after(view.mesa))
    worth, losses = _card_worth(view), [0] * len(RANKS)
    for rank, caida, points, cards in _replies(mesa, last, score >= LIMPIA_STOPS_AT, view.rules):
        loss = _CHICA if caida and one_short else _points_worth(points, score) + cards * worth
        losses[rank] = max(
            losses[rank], loss * (habits.fears_caida if caida else habits.minds_mesa)
        )
    risk = 0
    for loss, chance in sorted(zip(losses, odds, strict=True)):
        risk += (loss - risk) * chance // 1000
    return risk // 100


@lru_cache(maxsize=4096)
def _replies(
    mesa: str, last: str | None, no_limpia: bool, rules: Ruleset
) -> tuple[tuple[int, bool, int, int], ...]:
    """Every capture on a mesa of these ranks: its rank, whether a caída, its points and cards."""
    hand, cards = [rank + "o" for rank in RANKS], [rank + "c" for rank in mesa]
    plays = legal_plays(hand, cards, last and last + "c", LIMPIA_STOPS_AT * no_limpia, rules)
    return tuple(
        (rank_of(play.move.card), play.caida, play.points, cards_won(play))
        for play in plays
        if play.takes and not play.missed
    )

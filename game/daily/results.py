"""An attempt's margin, and its score deal by deal. The player's side comes first."""

from dataclasses import dataclass
from itertools import pairwise

from game.rules import Counted, Dealt, Played, Record, RondaCalled, State, replay
from game.rules.scoring import WINNING_SCORE

# The margin of a resignation. It ranks below the worst possible loss, 0-64.
RESIGNED = -99

#: For each hand, the score after each of its deals. The count belongs to the last deal.
Progress = list[list[tuple[int, int]]]


@dataclass(frozen=True, slots=True)
class HandRow:
    """One hand: by how much the player outscored the rival in each deal, and the score after it."""

    swings: tuple[int, ...]
    scores: tuple[int, int]


def get_margin(state: State) -> int:
    """Without a winner, the player resigned. A win short of 40 points counts as 40."""
    if state.winner is None:
        return RESIGNED
    lead = max(state.scores[state.winner], WINNING_SCORE) - state.scores[1 - state.winner]
    return -lead if state.winner else lead


def scores_by_deal(record: Record) -> Progress:
    hands: Progress = []
    scores = (0, 0)
    for _, events in replay(record):
        for event in events:
            if isinstance(event, Dealt):
                if event.deal_number == 1:
                    hands.append([])
                hands[-1].append(scores)
            elif isinstance(event, Played | RondaCalled | Counted):
                hands[-1][-1] = scores = event.scores
    return hands


def hand_rows(progress: Progress) -> list[HandRow]:
    rows, lead = [], 0
    for hand in progress:
        leads = [lead, *(mine - theirs for mine, theirs in hand)]
        swings = tuple(after - before for before, after in pairwise(leads))
        rows.append(HandRow(swings, (hand[-1][0], hand[-1][1])))
        lead = leads[-1]
    return rows

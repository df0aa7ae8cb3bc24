"""Finds puzzles in the last deals of self-play matches, and names the idea of each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from itertools import count
from typing import Any

from game.rules import Move, Play, SeatView, play, seat_view, start, view_to_json
from game.rules.dealing import deals_in_a_hand
from game.rules.scoring import LIMPIA_STOPS_AT

from .choose import choose_move
from .deductions import cards_won
from .solver import RULES, WIN, OpenPosition, best_line, evaluate, reveal

#: This level uses only integers, so a seed gives the same puzzles on every machine.
SELF_PLAY_LEVEL = 4
MIN_CARDS = 2


class Theme(StrEnum):
    """How the best move differs from the tempting one, with the best play after both."""

    WIN_AT_38 = "win_at_38"  # From 38 points it wins the chica, and the other does not.
    SET_UP_CAIDA = "set_up_caida"  # Only after it does the mover make a caída on the next turn.
    AVOID_CAIDA = "avoid_caida"  # Only the other is answered by a caída.
    DENY_LIMPIA = "deny_limpia"  # Only the other is answered by a limpia that scores.
    SACRIFICE = "sacrifice"  # It takes fewer cards now, and more by the end of the hand.
    WIN_THE_COUNT = "win_the_count"  # The points in play are the same, and the count is better.


@dataclass(frozen=True, slots=True)
class Puzzle:
    view: SeatView
    values: dict[Move, int]
    theme: Theme
    greedy_is_wrong: bool

    @property
    def best(self) -> list[Move]:
        return [move for move, value in self.values.items() if value == max(self.values.values())]

    def to_json(self) -> dict[str, Any]:
        best = [str(move) for move in self.best]
        return {"view": view_to_json(self.view), "best": best, "theme": self.theme.value}


def generate(seed: str) -> Iterator[Puzzle]:
    """Yields puzzles without end. At every point, the greedy move is wrong in two of three."""
    greedy_is_right = greedy_is_wrong = 0
    for views in last_deals(seed):
        has_room = greedy_is_wrong >= 2 * (greedy_is_right + 1)
        found = filter(None, map(find_puzzle, views))
        # One from each deal, since its later positions repeat the same idea.
        if puzzle := next((each for each in found if each.greedy_is_wrong or has_room), None):
            greedy_is_wrong += puzzle.greedy_is_wrong
            greedy_is_right += not puzzle.greedy_is_wrong
            yield puzzle


def last_deals(seed: str) -> Iterator[list[SeatView]]:
    """Yields the positions of one last deal after another, each from a varying first one."""
    for number in count():
        yield from _play_match(sha256(f"{seed}:{number}".encode()).hexdigest())


def _play_match(seed: str) -> Iterator[list[SeatView]]:
    state, _ = start(RULES, seats=2, dealer=int(seed, 16) % 2, seed=seed)
    deals: dict[int, list[SeatView]] = {}
    while state.winner is None:
        view = seat_view(state, state.turn)
        if view.deal_number == deals_in_a_hand(2) and len(view.hand) >= MIN_CARDS:
            deals.setdefault(state.hand_number, []).append(view)
        state, _ = play(state, choose_move(view, SELF_PLAY_LEVEL))
    for hand_number, views in deals.items():
        first = (int(seed, 16) // 2 + hand_number) % len(views)
        yield views[first:] + views[:first]


def find_puzzle(view: SeatView) -> Puzzle | None:
    """None unless one move is best, suits aside, and a theme explains why."""
    position = reveal(view)
    values = evaluate(position)
    best = [each for each, value in values.items() if value == max(values.values())]
    if (
        len(best) == len(values)
        or len({(each.move.card[0], each.move.targets) for each in best}) > 1
    ):
        return None
    tempting = tempting_mistake(values)
    theme = _find_theme(position, best[0], tempting, values)
    by_move = {each.move: value for each, value in values.items()}
    return Puzzle(view, by_move, theme, is_greedy_wrong(values)) if theme else None


def tempting_mistake(values: Mapping[Play, int]) -> Play:
    """The wrong play that gains most at once. There must be a wrong one."""
    wrong = [each for each, value in values.items() if value < max(values.values())]
    return max(wrong, key=lambda each: (_greed(each), values[each]))


def is_greedy_wrong(values: Mapping[Play, int]) -> bool:
    """Whether every play that gains most at once, in points and then in cards, is a mistake."""
    return values[max(values, key=lambda each: (_greed(each), values[each]))] < max(values.values())


def _greed(play: Play) -> tuple[int, int]:
    return play.points, cards_won(play)


def _find_theme(
    position: OpenPosition, best: Play, tempting: Play, values: dict[Play, int]
) -> Theme | None:
    good, bad = best_line(position, best), best_line(position, tempting)
    if len(good) == 1:
        # A move that wins on the spot is no puzzle.
        return None
    themes = {
        Theme.WIN_AT_38: position.scores[0] == LIMPIA_STOPS_AT and values[best] == WIN,
        Theme.SET_UP_CAIDA: _is_caida(good, 2) and not _is_caida(bad, 2) and not tempting.caida,
        Theme.AVOID_CAIDA: _is_caida(bad, 1) and not _is_caida(good, 1),
        Theme.DENY_LIMPIA: _is_limpia(bad, 1) and not _is_limpia(good, 1),
        Theme.SACRIFICE: cards_won(best) < cards_won(tempting) and _cards(good) > _cards(bad),
        Theme.WIN_THE_COUNT: len(good) == len(bad) and _points(good) == _points(bad),
    }
    return next((theme for theme, holds in themes.items() if holds), None)


def _is_caida(line: Sequence[Play], index: int) -> bool:
    return len(line) > index and line[index].caida


def _is_limpia(line: Sequence[Play], index: int) -> bool:
    return len(line) > index and line[index].limpia and line[index].points > 0


def _cards(line: Sequence[Play]) -> int:
    return sum(map(cards_won, line[::2]))


def _points(line: Sequence[Play]) -> tuple[int, int]:
    return sum(each.points for each in line[::2]), sum(each.points for each in line[1::2])

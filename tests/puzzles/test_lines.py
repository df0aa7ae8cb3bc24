"""Tries at many puzzles, held to the solver, and their sentences, held to the real rules."""

import re
from random import Random

import pytest
from django.utils import translation

from game.bots.solver import evaluate
from game.puzzles.catalogue import get_puzzles
from game.puzzles.explanations import explain_mistake, explain_solution
from game.puzzles.lines import PuzzleTry, position_after
from game.puzzles.scenes import build_puzzle_scene, build_state, get_narrator
from game.rules import Played, play, seat_view
from game.words.decks import DECKS

PUZZLES = list(get_puzzles().values())
NARRATOR = get_narrator(DECKS["spanish"])


def finished_tries(puzzles):
    """Follows a random best move at each turn, and yields each mistake and each giving up."""
    random = Random(0)
    for puzzle in puzzles:
        tried = PuzzleTry(puzzle)
        while not tried.is_over:
            values = evaluate(position_after(puzzle, tried.plays))
            right = []
            yield PuzzleTry(puzzle, tried.plays, is_over=True)
            for each, value in values.items():
                after = tried.after(str(each.move))
                assert after.has_mistake == (value < max(values.values()))
                if after.has_mistake:
                    assert after.is_over and not after.is_solved
                    yield after
                else:
                    right.append(after)
            tried = random.choice(right)
        assert tried.is_solved
        yield tried


class Replayed:
    """A line from the fork to its end, as the engine plays it."""

    def __init__(self, tried, line):
        state, events = build_state(position_after(tried.puzzle, line[: tried.fork])), []
        self.replies = seat_view(play(state, line[tried.fork].move)[0], 1).legal_plays()
        for each in line[tried.fork :]:
            state, new = play(state, each.move)
            events += new
        played = [each for each in events if isinstance(each, Played)]
        self.plays, self.piles = [each.play for each in played], played[-1].piles
        self.points = [sum(each.points for each in self.plays[side::2]) for side in (0, 1)]
        scored = [each for each in events if type(each).__name__ in ("Played", "Counted")]
        self.scores, self.winner = scored[-1].scores, state.winner
        self.lead = self.scores[0] - self.scores[1]

    def is_answered_by(self, bonus):
        return any(getattr(each, bonus) and each.points for each in self.plays[1:2])

    @property
    def caidas(self):
        """The names of the cards with which the player makes one."""
        return [NARRATOR.deck.the(each.move.card) for each in self.plays[::2] if each.caida]


# For each sentence: whether it is true of its line and of the other one, given its numbers.
CLAIMS = {
    r"piles end (\d+)–(\d+), when they could end (\d+)–(\d+)": (
        lambda it, other, *n: n == (*it.piles, *other.piles) and it.piles != other.piles
    ),
    # What the solution also allows is no reason.
    r"make a caída": lambda it, other: it.plays[1].caida and not other.is_answered_by("caida"),
    r"make a limpia": lambda it, other: it.plays[1].limpia and not other.is_answered_by("limpia"),
    r"give you (\d+) points, not (\d+)": (
        lambda it, other, a, b: it.points[0] == a < b == other.points[0]
    ),
    r"give Cóndor (\d+) points, not (\d+)": (
        lambda it, other, a, b: it.points[1] == a > b == other.points[1]
    ),
    r"reaches 40 points at once": lambda it, other: len(it.plays) == 1 and it.winner == 0,
    r"sets up a caída": lambda it, other: it.plays[2].caida and not other.plays[0].caida,
    r"leads to a caída with (the \w+)": (
        lambda it, other, card: it.caidas[0] == card and not (it.plays[0].caida or other.caidas)
    ),
    r"no caída in reply": (
        lambda it, other: other.plays[1].caida and not any(each.caida for each in it.replies)
    ),
    r"no limpia in reply": (
        lambda it, other: other.plays[1].limpia and not any(each.limpia for each in it.replies)
    ),
    r"fewer cards now .* end with (\d+), not (\d+)": (
        lambda it, other, a, b: (
            len(it.plays[0].takes) < len(other.plays[0].takes)
            and it.piles[0] == a > b == other.piles[0]
        )
    ),
    r"piles end (\d+)–(\d+); .* (\d+)–(\d+)\. [TY]": (
        lambda it, other, *n: n == (*it.piles, *other.piles) and it.piles != other.piles
    ),
    r"you go on to score (\d+) points .*, against (\d+) after": (
        lambda it, other, a, b: it.points[0] == a > b == other.points[0]
    ),
    r"Cóndor goes on to score (\d+) points .*, against (\d+) after": (
        lambda it, other, a, b: it.points[1] == a < b == other.points[1]
    ),
    r"You win the chica, (\d+)–(\d+)": lambda it, other, *n: (it.winner, it.scores) == (0, n),
    r"You lose the chica, (\d+)–(\d+)": lambda it, other, *n: (it.winner, it.scores) == (1, n),
    r"hand ends (\d+)–(\d+)\.": lambda it, other, *n: (it.winner, it.scores) == (None, n),
    r"hand ends (\d+)–(\d+), and the chica is not lost": (
        lambda it, other, *n: (it.winner, it.scores, other.winner) == (None, n, 1)
    ),
    r"hand ends (\d+)–(\d+): (\d+) points better": (
        lambda it, other, a, b, more: (a, b) == it.scores and more == it.lead - other.lead > 0
    ),
}


@pytest.mark.parametrize("every", [23, pytest.param(4, marks=pytest.mark.journey)])
def test_every_best_move_is_accepted_and_every_sentence_is_true(every):
    used = set()
    for tried in finished_tries(PUZZLES[::every]):
        good, bad = Replayed(tried, tried.solution), Replayed(tried, tried.refutation)
        with translation.override("en"):
            told = [(explain_solution(tried, NARRATOR), good, bad)]
            told += [(explain_mistake(tried, NARRATOR), bad, good)] * tried.has_mistake
        for sentences, line, other in told:
            text = sentences.replace("\u2060", "")
            found = {claim: match for claim in CLAIMS if (match := re.search(claim, text))}
            assert len(found) == 2, text
            for claim, match in found.items():
                figures = (int(each) if each.isdigit() else each for each in match.groups())
                assert CLAIMS[claim](line, other, *figures), (tried, text)
            used |= set(found)
    assert len(used) >= len(CLAIMS) - 1


def test_the_last_step_shows_the_end_of_the_hand_and_no_new_deal():
    for tried in finished_tries(PUZZLES[::101]):
        line = tried.refutation
        scene = build_puzzle_scene(tried, line, NARRATOR, 0, "", "")
        end = Replayed(tried, line)
        assert (scene.view.scores, scene.view.piles) == (end.scores, end.piles)
        assert set(scene.view.hand) < set(tried.puzzle.position.hands[0])
        assert not any("Dealt" in each.cues or each.count for each in scene.animations)

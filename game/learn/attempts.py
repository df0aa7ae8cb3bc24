"""A visitor's attempt at one lesson step: the table to draw, and the coach's message."""

from dataclasses import dataclass

from django.utils.translation import gettext

from game.rules import Claim, Move, Pick, parse_move_or_claim, play, seat_view
from game.tables.participants import Occupant
from game.tables.scenes.animations import build_animations, build_captions
from game.tables.scenes.hands import build_hand
from game.tables.scenes.scene import Scene, build_table_scene
from game.tables.scenes.seats import get_seat_names
from game.tables.scenes.tracker import RankCount, count_ranks
from game.web.links import url
from game.words.decks import Deck
from game.words.events import Narrator

from .course import LESSONS
from .steps import LEARNER, Lesson, LessonStep, ScriptedSetup
from .strategy import STRATEGY_LESSONS

# Different levels, so that each seat has its own name and portrait.
_BOTS = (Occupant(level=1), Occupant(level=2), Occupant(level=3))


@dataclass(frozen=True, slots=True)
class StepAttempt:
    """`number` is the step's position in the lesson, from 1. `move` is None before the attempt."""

    lesson: Lesson
    number: int
    move: Move | Claim | None = None

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.number - 1]

    @property
    def url(self) -> str:
        return url("lesson", self.lesson.slug, self.number)

    @property
    def is_right(self) -> bool:
        return self.move is not None and self.step.is_right(self.move)

    @property
    def ends_lesson(self) -> bool:
        return self.number == len(self.lesson.steps)

    @property
    def next_url(self) -> str | None:
        """None after the last step of the course, or of a lesson outside the course."""
        if not self.ends_lesson:
            return url("lesson", self.lesson.slug, self.number + 1)
        later = self.course[self.lesson_number :]
        return url("lesson", later[0], 1) if later else None

    @property
    def course(self) -> list[str]:
        slug = self.lesson.slug
        return next((list(each) for each in (LESSONS, STRATEGY_LESSONS) if slug in each), [slug])

    @property
    def is_strategy(self) -> bool:
        return self.lesson.slug in STRATEGY_LESSONS

    @property
    def rank_counts(self) -> list[RankCount]:
        """For the card tracker. Empty unless the step's earlier plays are real ones."""
        if not isinstance(self.step.setup, ScriptedSetup):
            return []
        return count_ranks(seat_view(self.step.opening().state, LEARNER))

    @property
    def lesson_number(self) -> int:
        return self.course.index(self.lesson.slug) + 1

    def with_move(self, tried: str | Pick) -> "StepAttempt":
        """Returns the attempt with this move. Raises RulesError if the move is illegal."""
        state = self.step.opening().state
        if isinstance(tried, Pick):
            move = tried.meaning(seat_view(state, LEARNER))
        else:
            move = parse_move_or_claim(tried)
        play(state, move)
        return StepAttempt(self.lesson, self.number, move)

    def message(self, deck: Deck) -> str:
        if self.move is None:
            text = self.step.task
        else:
            text = self.step.explanation if self.is_right else self.step.wrong[str(self.move)]
        return gettext(text) % {rank: deck.the(rank) for rank in "JQK"}

    def scene(self, deck: Deck, csrf_input: str, seen: int | None = None) -> Scene:
        """Returns the table to draw. The move is only played if it is the right one."""
        snapshot = opening = self.step.opening()
        since = opening.state.ply or -1
        if self.move and self.is_right:
            snapshot, since = self.step.solved(self.move), max(opening.state.ply, seen or 0)
        state, view = snapshot.state, seat_view(snapshot.state, LEARNER)
        occupants = (Occupant(), *_BOTS[: state.seats - 1])
        narrator = Narrator(deck, get_seat_names(occupants), LEARNER)

        first_hand = set(opening.state.hands[LEARNER])
        is_same_deal = first_hand.issuperset(view.hand)
        played = first_hand.difference(view.hand) if is_same_deal else ()
        bots = set(range(state.seats)) - {LEARNER}
        return build_table_scene(
            state,
            occupants,
            narrator,
            behind=LEARNER,
            turn=None if self.is_right else LEARNER,
            hand=build_hand(view, deck, playable=not self.is_right, played=played),
            captions=build_captions(snapshot.recent, narrator),
            animations=build_animations(snapshot.recent, since, narrator, state.rules, bots),
            version=state.ply,
            move_url=self.url,
            csrf_input=csrf_input,
        )

""" "Practise your mistakes": the position before each of a seat's mistakes, to be played again."""

import logging
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, replace
from enum import StrEnum
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from game.bots.review import review_decision
from game.rules import Claim, Move, Pick, parse_move_or_claim, play, seat_view
from game.tables.jobs import pools
from game.tables.scenes.animations import build_animations
from game.tables.scenes.hands import build_hand
from game.tables.scenes.scene import Scene, build_table_scene
from game.tables.scenes.tracker import RankCount, count_ranks
from game.tables.snapshots import wrap_events
from game.web.exceptions import Refusal

from .frames import frames_after
from .graded_moves import GradedMove
from .loaders import ReplaySource
from .models import Review
from .viewpoint import Viewpoint

logger = logging.getLogger(__name__)

THINKING_SECONDS = 8


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    # The player asked for the answer.
    SHOWN = "shown"
    SAME = "same"
    NOT_ENOUGH = "not_enough"
    NO_BETTER = "no_better"


@dataclass(frozen=True)
class PracticeAttempt:
    """An attempt at mistake `number`, from 1, of `count`. `viewpoint` is just before it."""

    viewpoint: Viewpoint
    mistake: GradedMove
    number: int
    count: int
    move: Move | Claim | None = None
    verdict: Verdict | None = None

    @property
    def url(self) -> str:
        return get_practice_url(self.viewpoint, self.number)

    @property
    def next_url(self) -> str:
        return get_practice_url(self.viewpoint, self.number + 1)

    @property
    def is_over(self) -> bool:
        return self.verdict in (Verdict.BEST, Verdict.GOOD, Verdict.SHOWN)

    @property
    def rank_counts(self) -> list[RankCount]:
        return count_ranks(self.mistake.view)

    def with_answer(self) -> "PracticeAttempt":
        return replace(self, move=self.mistake.decision.best, verdict=Verdict.SHOWN)

    def with_move(self, tried: str | Pick) -> "PracticeAttempt":
        """Returns the attempt with this move, judged. Raises RulesError if it is illegal."""
        view = self.mistake.view
        move = tried.meaning(view) if isinstance(tried, Pick) else parse_move_or_claim(tried)
        play(self.viewpoint.frame.state, move)
        return replace(self, move=move, verdict=self._judge(move))

    def _judge(self, move: Move | Claim) -> Verdict:
        """Accepts any move that is no mistake, and gives away at most half as much."""
        stored = self.mistake.decision
        if _without_suit(move) == _without_suit(stored.best):
            return Verdict.BEST
        if _without_suit(move) == _without_suit(stored.move):
            return Verdict.SAME
        try:
            graded = pools.BACKGROUND.run(
                THINKING_SECONDS, review_decision, self.mistake.view, move
            )
        except (TimeoutError, BrokenExecutor) as error:
            logger.warning("Grading a practice move failed: %s", type(error).__name__)
            raise Refusal(_("That move could not be graded in time. Play it again."), 503) from None
        if not graded.is_fault and graded.cost <= stored.cost / 2:
            return Verdict.GOOD
        return Verdict.NOT_ENOUGH if graded.cost < stored.cost - stored.noise else Verdict.NO_BETTER

    def scene(self, csrf_input: str) -> Scene:
        """Returns the table to draw. A move is played only if it ends the attempt."""
        viewpoint, frame = self.viewpoint, self.viewpoint.frame
        if self.move and self.is_over:
            frame = frames_after(frame.state, self.move)[0]
        state, narrator = frame.state, viewpoint.narrator
        events = wrap_events(state.ply, frame.events if self.is_over else ())
        animations = build_animations(events, state.ply - 1, narrator, state.rules, set())
        return build_table_scene(
            state,
            viewpoint.source.occupants,
            narrator,
            behind=viewpoint.seat,
            turn=None if self.is_over else viewpoint.seat,
            hand=build_hand(seat_view(state, viewpoint.seat), narrator.deck, not self.is_over),
            captions=[" ".join(narrator.tell(event).text for event in frame.events)],
            # The caption explains a count, and a dialog would hide the reason.
            animations=[replace(animation, count=None, chica=None) for animation in animations],
            version=state.ply,
            move_url=self.url,
            csrf_input=csrf_input,
        )


def get_mistake_plies(source: ReplaySource, review: Review, seat: int) -> list[int]:
    decisions = source.get_decisions(review).items()
    return [ply for ply, decision in decisions if decision.seat == seat and decision.is_fault]


def get_practice_url(viewpoint: Viewpoint, number: int | None = None) -> str:
    path = f"{viewpoint.source.path}practice/{f'{number}/' if number else ''}"
    return path if viewpoint.is_own_seat else f"{path}?{urlencode({'seat': viewpoint.seat})}"


def _without_suit(move: Move | Claim) -> Move | Claim:
    return replace(move, card=move.card[0]) if isinstance(move, Move) else move

"""Which lessons a player has finished."""

from dataclasses import dataclass

from django.http import HttpRequest

from game.players import preferences

from .course import ALL_LESSONS, LESSONS
from .steps import Lesson
from .strategy import STRATEGY_LESSONS

_DECLINED = "declined"


@dataclass(frozen=True, slots=True)
class LessonProgress:
    done: frozenset[str]
    # Whether the player dismissed the offer of lessons on the home page.
    declined: bool

    @property
    def next_lesson(self) -> Lesson | None:
        return next((lesson for lesson in LESSONS.values() if lesson.slug not in self.done), None)

    @property
    def next_strategy_lesson(self) -> Lesson | None:
        return next(
            (each for each in STRATEGY_LESSONS.values() if each.slug not in self.done), None
        )

    @property
    def has_begun_strategy(self) -> bool:
        return not self.done.isdisjoint(STRATEGY_LESSONS)

    @property
    def is_offered(self) -> bool:
        return not self.declined and self.next_lesson is not None

    def save(self, request: HttpRequest) -> None:
        words = [*self.done, *[_DECLINED] * self.declined]
        preferences.save(request, {preferences.LESSONS: ".".join(sorted(words))})


def get_progress(request: HttpRequest) -> LessonProgress:
    words = preferences.read(request, preferences.LESSONS).split(".")
    return LessonProgress(frozenset(ALL_LESSONS.keys() & words), _DECLINED in words)

"""Chooses the one thing that the progress page tells a player to practise next."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.bots.mistakes import MistakeKind
from game.bots.puzzles import Theme
from game.learn.course import ALL_LESSONS
from game.learn.progress import LessonProgress
from game.learn.steps import Lesson
from game.web.links import url

from .progress_report import ProgressReport

# For each kind of mistake: the lesson to take first, and then the theme of puzzles to solve.
_REMEDIES: dict[MistakeKind, tuple[str | None, Theme | None]] = {
    MistakeKind.MISSED_WIN: ("finish", Theme.WIN_AT_38),
    MistakeKind.MISSED_CAIDA: ("caida", Theme.SET_UP_CAIDA),
    MistakeKind.MISSED_LIMPIA: ("limpia", None),
    MistakeKind.MISSED_CLAIM: ("eye", None),
    MistakeKind.LEFT_A_CLAIM: ("eye", None),
    MistakeKind.RISKED_CAIDA: ("counting", Theme.AVOID_CAIDA),
    MistakeKind.RISKED_LIMPIA: ("discards", Theme.DENY_LIMPIA),
    MistakeKind.TOOK_FEWER: ("race", Theme.WIN_THE_COUNT),
    MistakeKind.LEFT_A_CAPTURE: ("discards", Theme.WIN_THE_COUNT),
    MistakeKind.SPENT_CAIDA_CARD: (None, Theme.SET_UP_CAIDA),
    MistakeKind.CAPTURED_TOO_SOON: (None, Theme.SACRIFICE),
    MistakeKind.MISSED_SETUP: ("pairs", Theme.WIN_THE_COUNT),
}


@dataclass(frozen=True, slots=True)
class Recommendation:
    text: str
    label: str
    url: str
    is_post: bool = False


def recommend(report: ProgressReport, lessons: LessonProgress) -> Recommendation:
    if report.commonest:
        return _remedy(report.commonest[0].kind, report.commonest[0].name, lessons)
    if report.unreviewed:
        return Recommendation(
            _("Your last match has no review yet. Find its mistakes, and play them again."),
            _("Practise your mistakes"),
            url("replay", report.unreviewed.code) + "practice/",
            is_post=True,
        )
    has_played = report.accuracy.points or report.puzzle_rating.points
    if lessons.next_lesson and not (has_played or lessons.has_begun_strategy):
        return _lesson(_("Start with the rules. They take three minutes."), lessons.next_lesson)
    if lessons.next_strategy_lesson:
        text = _("Knowing the rules is the start. Now learn what wins.")
        return _lesson(text, lessons.next_strategy_lesson)
    text = _("You have finished the lessons. Now put them to use.")
    return Recommendation(text, _("Solve a puzzle"), url("puzzles"))


def _remedy(kind: MistakeKind, name: str, lessons: LessonProgress) -> Recommendation:
    text = _("Your commonest mistake: %(name)s.") % {"name": name[0].lower() + name[1:]}
    if kind == MistakeKind.LAST_DEAL:
        return Recommendation(text, _("Do the counting drill"), url("drill"))
    slug, theme = _REMEDIES[kind]
    if slug and (slug not in lessons.done or theme is None):
        return _lesson(text, ALL_LESSONS[slug])
    return Recommendation(text, _("Solve puzzles about it"), f"{url('puzzles')}?theme={theme}")


def _lesson(text: str, lesson: Lesson) -> Recommendation:
    label = _("Lesson: %(title)s") % {"title": _(lesson.title)}
    return Recommendation(text, label, url("lesson", lesson.slug, 1))

"""Parses and validates typed scores."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.rules import Chica, Ending, Ruleset
from game.rules.score_checks import (
    ON_POINTS,
    ScoreProblem,
    ScoreProblemType,
    check_scores,
    highest_score,
)
from game.rules.scorekeeping import match_winner
from game.web.exceptions import Refusal

from .competition.outcomes import Outcome
from .confirmations import Confirmed, require_confirmation

MAX_CHICAS = 5
_SCORE = re.compile(r"\b([0-9]{1,3})\s*(?:[-–—−:/]|a|to)\s*([0-9]{1,3})\b", re.I)
_BETWEEN = re.compile(r"([\s\ufeff,;.]|y|and)*")


def chica_on_points(first: int, second: int) -> Chica:
    return Chica((first, second), int(second > first), ON_POINTS)


def parse_scores(text: str) -> list[Chica]:
    """Parses text such as "40-22, 18-40, 42-30"."""
    if not _BETWEEN.fullmatch(_SCORE.sub(" ", text)):
        message = _("“%(text)s” is not a score. Write it like this: 40-22.")
        raise Refusal(message % {"text": text.strip()[:40]})
    return [chica_on_points(int(first), int(second)) for first, second in _SCORE.findall(text)]


def validate_chicas(chicas: Sequence[Chica], rules: Ruleset, confirmed: Confirmed) -> Outcome:
    """Refuses a score with no winner. Asks to confirm one that the rules could not give."""
    if not chicas:
        raise Refusal(_("Type the points of both sides."))
    for problem in check_scores(chicas[: MAX_CHICAS + 1], rules):
        message = _describe_problem(problem, chicas, rules)
        if not problem.leaves_a_winner:
            raise Refusal(message)
        require_confirmation(confirmed, (problem, chicas), message, _("Yes, that was the score"))
    winner = match_winner(chicas, rules)
    assert winner is not None
    return Outcome(winner, tuple(chicas))


def _describe_problem(problem: ScoreProblem, chicas: Sequence[Chica], rules: Ruleset) -> str:
    chica = chicas[problem.chica]
    match problem.fault:
        case ScoreProblemType.NOBODY_AT_40 if rules.four_of_a_kind_wins:
            text = _(
                "Nobody reached 40 in %(score)s. Did it end with four of a kind? If so, choose "
                "that under the score."
            )
        case ScoreProblemType.NOBODY_AT_40:
            text = _("Nobody reached 40 in %(score)s. Is a number wrong?")
        case ScoreProblemType.BOTH_AT_40:
            text = _("In %(score)s both reached 40, but the first to do so wins. Which was it?")
        case ScoreProblemType.OUTRIGHT_AFTER_40:
            text = _("At %(score)s the chica had already been won on points. Is that how it ended?")
        case ScoreProblemType.NOT_IN_THE_RULES if chica.ending == Ending.FOUR_OF_A_KIND:
            text = _("In this tournament four of a kind does not win. How did %(score)s end?")
        case ScoreProblemType.NOT_IN_THE_RULES:
            text = _("In this tournament four caídas do not win. How did %(score)s end?")
        case ScoreProblemType.ALREADY_WON:
            text = _("The game was already won before %(score)s. Is that one chica too many?")
        case ScoreProblemType.UNFINISHED:
            text = ngettext(
                "It takes %(needed)s chica to win this game, and nobody has. Is one missing?",
                "It takes %(needed)s chicas to win this game, and nobody has. Is one missing?",
                rules.chicas_to_win,
            )
        case ScoreProblemType.ODD:
            text = _("Points come in twos, so %(score)s has an odd number. Was that the score?")
        case ScoreProblemType.TOO_HIGH:
            text = _("These rules give at most %(most)s points. Was the score really %(score)s?")
    return text % {
        "score": "{}–{}".format(*chica.scores),
        "needed": rules.chicas_to_win,
        "most": highest_score(rules),
    }

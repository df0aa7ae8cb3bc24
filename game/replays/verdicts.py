"""A graded decision in a player's words."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.bots.review import Decision, Grade
from game.rules import Move, value_of
from game.words.decks import Deck

from .models import Review
from .reviews import decisions_by_ply
from .watching import Watching


@dataclass(frozen=True, slots=True)
class Verdict:
    step: int
    ply: int
    decision: Decision
    deck: Deck

    @property
    def label(self) -> str:
        return grade_name(self.decision.grade)

    @property
    def has_better(self) -> bool:
        """A gap that sampling alone could explain is never pointed out."""
        return self.decision.cost > self.decision.noise

    @property
    def played(self) -> str:
        return _("Played: %(move)s") % {"move": _action(self.decision.move, self.deck)}

    @property
    def better(self) -> str:
        return _("Better: %(move)s") % {"move": _action(self.decision.best, self.deck)}

    @property
    def chance(self) -> str:
        return self._percent(self.decision.chance)

    @property
    def best_chance(self) -> str:
        return self._percent(self.decision.best_chance)

    def _percent(self, chance: float) -> str:
        """With a decimal where the two chances could otherwise read the same."""
        places = int(self.has_better and self.decision.cost < 0.01)
        return f"{number_format(round(100 * chance, places), places)}%"


def verdicts_of(watch: Watching, review: Review | None) -> dict[int, Verdict]:
    """By step. There are none until the review is done."""
    if review is None or not review.is_done:
        return {}
    decisions, deck = decisions_by_ply(watch.source, review), watch.narrator.deck
    return {
        step: Verdict(step, ply, decisions[ply], deck)
        for step, frame in enumerate(watch.frames)
        if frame.coming and (ply := frame.state.ply) in decisions
    }


def verdict_here(watch: Watching, review: Review | None) -> Verdict | None:
    """That of the move about to be made. It reads no other, however long the match."""
    if review is None or not review.is_done or not watch.frame.coming:
        return None
    ply = watch.frame.state.ply
    decision = decisions_by_ply(watch.source, review, only=ply).get(ply)
    return Verdict(watch.step, ply, decision, watch.narrator.deck) if decision else None


def grade_name(grade: Grade) -> str:
    return {
        Grade.FORCED: pgettext("grade", "Only move"),
        Grade.BEST: pgettext("grade", "Best"),
        Grade.GOOD: pgettext("grade", "Good"),
        Grade.INACCURACY: pgettext("grade", "Inaccuracy"),
        Grade.MISTAKE: pgettext("grade", "Mistake"),
        Grade.BLUNDER: pgettext("grade", "Blunder"),
    }[grade]


def _action(move: Move, deck: Deck) -> str:
    values = {"card": deck.the(move.card)}
    if len(move.targets) > 1:
        values["sum"] = " + ".join(str(value_of(card)) for card in move.targets)
        return _("taking %(sum)s with %(card)s") % values
    return (_("matching %(card)s") if move.targets else _("laying %(card)s")) % values

"""Describes a graded move to the player."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.bots.caida_reasons import CAIDA_REASONS
from game.bots.deductions import get_declined_caida
from game.bots.hints import explain
from game.bots.mistakes import explain_mistake
from game.bots.review import Decision, Grade
from game.rules import Card, Claim, Move, Play, SeatView, State, seat_view
from game.words.decks import Deck
from game.words.plays import format_cards, name_move

from .mistake_texts import describe_mistake
from .models import Review
from .viewpoint import Viewpoint


@dataclass(frozen=True, slots=True)
class GradedMove:
    """A Decision with its texts. `view` is the mover's view just before the move."""

    step: int
    ply: int
    decision: Decision
    view: SeatView
    deck: Deck

    @property
    def label(self) -> str:
        return grade_name(self.decision.grade)

    @property
    def has_better(self) -> bool:
        """Whether the best move is better by more than the sampling error."""
        return self.decision.cost > self.decision.noise

    @property
    def played(self) -> str:
        return _("Played: %(move)s") % {"move": self.action}

    @property
    def action(self) -> str:
        """Describes the move. By eye, it also names the cards missed or left unclaimed."""
        move, claims = self.decision.move, self.view.claims
        action = name_move(move, self.deck)
        if isinstance(move, Move):
            if missed := [card for card in self._play(move).most_missed if card != move.card]:
                action = self._with_cards(_("%(move)s, missing %(cards)s"), action, missed)
            elif claims and not (self.has_better and isinstance(self.decision.best, Claim)):
                unclaimed = max((claim.cards for claim in claims), key=len)
                action = self._with_cards(_("%(move)s, not claiming %(cards)s"), action, unclaimed)
        return action

    @property
    def better(self) -> str:
        move, best = self.decision.move, self.decision.best
        action = name_move(best, self.deck)
        if isinstance(best, Move) and self.view.rules.by_eye:
            if isinstance(move, Claim):
                action = _("%(move)s, with no claim") % {"move": action}
            elif move.stop is not None and move.targets == best.targets:
                action = _("taking the whole run")
            elif self._play(best).run:
                action = _("%(move)s and its run") % {"move": action}
        return _("Better: %(move)s") % {"move": action}

    @property
    def played_card(self) -> Card:
        return _lead_card(self.decision.move)

    @property
    def best_card(self) -> Card:
        return _lead_card(self.decision.best)

    @property
    def passes_caida(self) -> bool:
        return get_declined_caida(self.view, self.decision.move) is not None

    @property
    def why(self) -> str:
        """Why the better move is better or, if there is none, why declining a caída was right."""
        move, best = self.decision.move, self.decision.best
        if self.has_better:
            reason = explain_mistake(self.view, move, best)
            return describe_mistake(reason, self.played_card, self.best_card, self.deck)
        if not (self.passes_caida and get_declined_caida(self.view, best)):
            return ""
        hint = explain(self.view, move)
        sentence = CAIDA_REASONS.get(hint.why)
        return _(sentence) % {"count": hint.count} if sentence else ""

    @property
    def chance(self) -> str:
        return self._percent(self.decision.chance)

    @property
    def best_chance(self) -> str:
        return self._percent(self.decision.best_chance)

    def _play(self, move: Move) -> Play:
        return next(play for play in self.view.legal_plays() if play.move == move)

    def _with_cards(self, wording: str, action: str, cards: Iterable[Card]) -> str:
        return wording % {"move": action, "cards": format_cards(cards, self.deck)}

    def _percent(self, chance: float) -> str:
        """Adds a decimal if the two chances could otherwise look equal."""
        places = int(self.has_better and self.decision.cost < 0.01)
        return f"{number_format(round(100 * chance, places), places)}%"


def get_graded_moves(viewpoint: Viewpoint, review: Review | None) -> dict[int, GradedMove]:
    """Returns the graded moves by step. The result is empty until the review is done."""
    if review is None or not review.is_done:
        return {}
    decisions, deck = viewpoint.source.get_decisions(review), viewpoint.narrator.deck
    return {
        step: _graded_move(step, frame.state, decisions[ply], deck)
        for step, frame in enumerate(viewpoint.frames)
        if frame.next_move and (ply := frame.state.ply) in decisions
    }


def get_current_graded_move(viewpoint: Viewpoint, review: Review | None) -> GradedMove | None:
    """Returns the grade of the next move. It loads one decision, so long matches stay fast."""
    if review is None or not review.is_done or not viewpoint.frame.next_move:
        return None
    state = viewpoint.frame.state
    decision = viewpoint.source.get_decisions(review, state.ply).get(state.ply)
    return (
        _graded_move(viewpoint.step, state, decision, viewpoint.narrator.deck) if decision else None
    )


def _graded_move(step: int, state: State, decision: Decision, deck: Deck) -> GradedMove:
    return GradedMove(step, state.ply, decision, seat_view(state, state.turn), deck)


def grade_name(grade: Grade) -> str:
    return {
        Grade.FORCED: pgettext("grade", "Only move"),
        Grade.BEST: pgettext("grade", "Best"),
        Grade.GOOD: pgettext("grade", "Good"),
        Grade.INACCURACY: pgettext("grade", "Inaccuracy"),
        Grade.MISTAKE: pgettext("grade", "Mistake"),
        Grade.BLUNDER: pgettext("grade", "Blunder"),
    }[grade]


def _lead_card(move: Move | Claim) -> Card:
    return move.cards[0] if isinstance(move, Claim) else move.card

"""Says why a mistake fails and the solution works. Every sentence is a fact of the two lines."""

from dataclasses import dataclass
from functools import cached_property, reduce

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.bots.deductions import cards_won
from game.bots.puzzles import Theme
from game.bots.solver import RULES, OpenPosition
from game.rules import Card, Play, count_piles
from game.rules.scoring import CAIDA_POINTS, WINNING_SCORE
from game.words.decks import Deck
from game.words.events import Narrator
from game.words.names import format_with_name
from game.words.plays import name_move

from .lines import Line, PuzzleTry, position_after

THEME_NAMES = {
    Theme.SET_UP_CAIDA: gettext_lazy("Set up a caída"),
    Theme.AVOID_CAIDA: gettext_lazy("Avoid a caída"),
    Theme.DENY_LIMPIA: gettext_lazy("Deny a limpia"),
    Theme.WIN_THE_COUNT: gettext_lazy("Fight for the count"),
    Theme.SACRIFICE: gettext_lazy("Give up cards"),
    Theme.WIN_AT_38: gettext_lazy("Win at 38"),
}


@dataclass(frozen=True)
class LineFacts:
    """A line from the player's move to its end. Each pair has the player first."""

    start: OpenPosition
    plays: Line

    @property
    def points(self) -> tuple[int, int]:
        """From caídas and limpias."""
        own, rival = (sum(play.points for play in self.plays[side::2]) for side in (0, 1))
        return own, rival

    @property
    def piles(self) -> tuple[int, int]:
        own, rival = (self.start.piles[n] + sum(map(cards_won, self.plays[n::2])) for n in (0, 1))
        return own, rival

    @property
    def is_counted(self) -> bool:
        return reduce(OpenPosition.after, self.plays, self.start).scores[1] < WINNING_SCORE

    @cached_property
    def scores(self) -> tuple[int, int]:
        own, rival = (self.start.scores[side] + self.points[side] for side in (0, 1))
        if not self.is_counted:
            return own, rival
        # The dealer plays the last card.
        count = count_piles(self.piles, (own, rival), (len(self.plays) - 1) % 2, RULES)
        return own + count.points(0), rival + count.points(1)

    def is_caida(self, index: int) -> bool:
        return len(self.plays) > index and self.plays[index].caida

    @property
    def caida_cards(self) -> list[Card]:
        """The cards with which the player makes a caída."""
        return [play.move.card for play in self.plays[::2] if play.caida]

    @property
    def is_answered_by_limpia(self) -> bool:
        return any(map(_is_limpia, self.plays[1:2]))

    @property
    def possible_replies(self) -> tuple[Play, ...]:
        return self.start.after(self.plays[0]).legal_plays()


def _is_limpia(play: Play) -> bool:
    """Whether it scores for a limpia, with a caída or without."""
    return play.limpia and play.points > CAIDA_POINTS * play.caida


def _compare(tried: PuzzleTry) -> tuple[LineFacts, LineFacts]:
    fork, solution = tried.fork, tried.solution
    start = position_after(tried.puzzle, solution[:fork])
    return LineFacts(start, solution[fork:]), LineFacts(start, tried.refutation[fork:])


def _only_the_count_is_better(good: LineFacts, bad: LineFacts) -> bool:
    good_lead, bad_lead = (line.points[0] - line.points[1] for line in (good, bad))
    return good.is_counted and bad.is_counted and good_lead <= bad_lead


def explain_mistake(tried: PuzzleTry, narrator: Narrator) -> str:
    good, bad = _compare(tried)
    values: dict[str, object] = {"move": name_move(bad.plays[0].move, narrator.deck)}
    if _only_the_count_is_better(good, bad):
        text = _("After %(move)s, the piles end %(a)s, when they could end %(b)s.")
        values |= {"a": _format_pair(bad.piles), "b": _format_pair(good.piles)}
    elif bad.is_caida(1) and not good.is_caida(1):
        text = _("%(move)s lets %(name)s make a caída.")
    elif bad.is_answered_by_limpia and not good.is_answered_by_limpia:
        text = _("%(move)s lets %(name)s make a limpia with %(card)s.")
        values["card"] = narrator.deck.the(bad.plays[1].move.card)
    elif bad.points[0] < good.points[0]:
        text = _("After %(move)s, caídas and limpias give you %(points)s points, not %(best)s.")
        values |= {"points": bad.points[0], "best": good.points[0]}
    else:
        text = _(
            "After %(move)s, caídas and limpias give %(name)s %(points)s points, not %(best)s."
        )
        values |= {"points": bad.points[1], "best": good.points[1]}
    return f"{capfirst(format_with_name(text, narrator.names[1], **values))} {_outcome(bad)}"


def explain_solution(tried: PuzzleTry, narrator: Narrator) -> str:
    good, bad = _compare(tried)
    text, values = _get_idea(good, bad, narrator.deck)
    move, other = (name_move(line.plays[0].move, narrator.deck) for line in (good, bad))
    idea = format_with_name(text, narrator.names[1], move=move, other=other, **values)
    return f"{capfirst(idea)} {_outcome(good, bad)}"


def _get_idea(good: LineFacts, bad: LineFacts, deck: Deck) -> tuple[str, dict[str, object]]:
    """The themes come first, in the order in which the generator looks for them."""
    if len(good.plays) == 1 and not good.is_counted:
        return _("%(move)s reaches 40 points at once."), {}
    if good.is_caida(2) and not (bad.is_caida(0) or bad.is_caida(2)):
        text = _("%(move)s sets up a caída: %(name)s has nothing better than to lay %(card)s.")
        return text, {"card": deck.the(good.plays[1].move.card)}
    if bad.is_caida(1) and not any(play.caida for play in good.possible_replies):
        return _("%(move)s leaves %(name)s no caída in reply, unlike %(other)s."), {}
    if bad.is_answered_by_limpia and not any(play.limpia for play in good.possible_replies):
        return _("%(move)s leaves %(name)s no limpia in reply, unlike %(other)s."), {}
    takes_fewer = cards_won(good.plays[0]) < cards_won(bad.plays[0])
    if takes_fewer and good.piles[0] > bad.piles[0] and good.is_counted and bad.is_counted:
        text = _("%(move)s wins fewer cards now than %(other)s, but you end with %(a)s, not %(b)s.")
        return text, {"a": good.piles[0], "b": bad.piles[0]}
    if _only_the_count_is_better(good, bad):
        text = _("After %(move)s, the piles end %(a)s; after %(other)s, %(b)s.")
        return text, {"a": _format_pair(good.piles), "b": _format_pair(bad.piles)}
    if good.caida_cards and not (good.is_caida(0) or bad.caida_cards):
        text = _("%(move)s leads to a caída with %(card)s, a few plays later.")
        return text, {"card": deck.the(good.caida_cards[0])}
    if good.points[0] > bad.points[0]:
        text = _(
            "After %(move)s, you go on to score %(a)s points before the count, "
            "against %(b)s after %(other)s."
        )
        return text, {"a": good.points[0], "b": bad.points[0]}
    text = _(
        "After %(move)s, %(name)s goes on to score %(a)s points before the count, "
        "against %(b)s after %(other)s."
    )
    return text, {"a": good.points[1], "b": bad.points[1]}


def _outcome(line: LineFacts, worse: LineFacts | None = None) -> str:
    own, rival = line.scores
    values: dict[str, object] = {"score": _format_pair(line.scores)}
    if own >= WINNING_SCORE:
        text = _("You win the chica, %(score)s.")
    elif rival >= WINNING_SCORE:
        text = _("You lose the chica, %(score)s.")
    elif worse is None:
        text = _("The hand ends %(score)s.")
    elif worse.scores[1] >= WINNING_SCORE:
        text = _("The hand ends %(score)s, and the chica is not lost.")
    else:
        text = _("The hand ends %(score)s: %(points)s points better.")
        values["points"] = own - rival - worse.scores[0] + worse.scores[1]
    return text % values


def _format_pair(pair: tuple[int, int]) -> str:
    """Word joiners keep a line from breaking at the dash."""
    return "{}\u2060–\u2060{}".format(*pair)

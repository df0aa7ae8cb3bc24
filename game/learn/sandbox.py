"""What one card can do to one mesa, with the reasons."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from game.rules import Ruleset, value_of
from game.words import plays
from game.words.decks import Deck

from .examples import Example, worked


@dataclass(frozen=True, slots=True)
class Case:
    """`mesa`, `card` and `last` are ranks; `last` may be empty."""

    mesa: str
    card: str
    last: str
    score: int
    rules: Ruleset

    def ways(self) -> list[Example]:
        return worked(self.rules, self.card, self.mesa, self.last, self.score)

    def barred(self) -> list[str]:
        """The additions that only the option of two cards forbids."""
        allowed = {way.play.move for way in self.ways()}
        freer = replace(self, rules=replace(self.rules, two_card_additions=False))
        return [plays.addition(w.play) for w in freer.ways() if w.play.move not in allowed]


def reasons(way: Example, deck: Deck) -> list[str]:
    """Each step from the card to the points, with those that did not happen."""
    play, card = way.play, way.play.move.card
    if not play.takes:
        if value_of(card) is None:
            why = _("Its rank is not on the mesa, and a figure adds nothing up.")
        else:
            why = _("Its rank is not on the mesa, and it has no addition.")
        return [why, _("Without a capture there is no run.")]

    if play.is_addition:
        lines = [f"{plays.addition(play)} = {value_of(card)}."]
    else:
        lines = [_("It matches %(card)s.") % {"card": deck.the(card)}]
    if play.run:
        lines.append(plays.run_sentence(play, deck))
    elif play.gap:
        lines.append(_("No run: %(gap)s is missing.") % {"gap": deck.the(play.gap)})
    if play.caida:
        lines.append(_("Caída: it matches the card just laid."))
    if play.limpia:
        lines.append(_("Limpia: the mesa is left empty."))
    else:
        left = plays.listed(play.mesa_after(way.position.mesa), deck)
        lines.append(_("Still on the mesa: %(cards)s.") % {"cards": left})
    return [*lines, *plays.withheld_sentences(play)]

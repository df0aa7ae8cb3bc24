"""What one card can do to one mesa, with the reasons."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from game.rules import Chica, Claim, Ending, Ruleset, value_of
from game.rules.scoring import RONDA_STOPS_AT, WINNING_SCORE, get_caida_en_ronda_bonus
from game.words import plays
from game.words.decks import Deck

from .examples import Example, build_examples


@dataclass(frozen=True, slots=True)
class SandboxPosition:
    """`mesa`, `card` and `last` are ranks; `last` may be empty."""

    mesa: str
    card: str
    last: str
    score: int
    rules: Ruleset

    def ways(self) -> list[Example]:
        """Those that miss nothing."""
        return [way for way in self._worked() if not way.play.missed]

    def oversights(self) -> list[Example]:
        """By eye: the short captures, and laying a card that could add."""
        return [way for way in self._worked() if way.play.missed]

    def claims(self) -> tuple[Claim, ...]:
        """By eye: what the card just laid missed."""
        return self.ways()[0].position.claims

    def _worked(self) -> list[Example]:
        return build_examples(self.rules, self.card, self.mesa, self.last, self.score)

    def barred(self) -> list[str]:
        """The additions that only the option of two cards forbids."""
        allowed = {way.play.move for way in self.ways()}
        freer = replace(self, rules=replace(self.rules, two_card_additions=False))
        return [plays.addition(w.play) for w in freer.ways() if w.play.move not in allowed]


def describe_claim(claim: Claim, deck: Deck) -> str:
    text = _("The card just laid could add. Before playing, you may claim: %(cards)s.")
    return text % {"cards": plays.format_cards(claim.cards, deck)}


def describe_ronda_bonus(way: Example) -> str:
    """What the option makes of a caída. Only the rival knows whether it applies."""
    score, rules = way.position.score, way.position.rules
    if not (way.play.caida and rules.caida_en_ronda):
        return ""
    if not (bonus := get_caida_en_ronda_bonus(score, rules)):
        text = _("From %(limit)s on, a caída on a ronda pays no more than any other.")
        return text % {"limit": RONDA_STOPS_AT}
    text = _(
        "If that card was of the rival’s ronda, it pays %(bonus)s more, which makes %(score)s."
    )
    return text % {"bonus": bonus, "score": way.score_after + bonus}


def describe_ending(totals: tuple[int, int], rules: Ruleset) -> list[str]:
    """What a count that leaves those scores decides."""
    if max(totals) < WINNING_SCORE:
        return []
    lines = [_("That wins the chica.")]
    if Chica(totals, totals.index(max(totals)), Ending.COUNT).zapatero:
        lines.append(_("The other side is zapatero."))
        if rules.zapatero_ends_match:
            lines.append(_("In the first chica, that ends the match."))
    return lines


def explain_play(way: Example, deck: Deck) -> list[str]:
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
        left = plays.format_cards(play.mesa_after(way.position.mesa), deck)
        lines.append(_("Still on the mesa: %(cards)s.") % {"cards": left})
    return [*lines, *plays.withheld_sentences(play)]

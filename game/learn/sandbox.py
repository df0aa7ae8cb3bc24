"""A position as the sandbox's form and links write it: by ranks, since suits never matter."""

import re
from dataclasses import dataclass, replace

from django.http import QueryDict
from django.utils.translation import gettext as _

from game.players.decks import Deck
from game.players.refusals import Refusal
from game.rules import RANKS, Ruleset, value_of
from game.rules.errors import quoted
from game.tables import play_words

from .examples import Example, worked

OPENING_POSITION = QueryDict("mesa=2356&card=5&last=5")
# A rank, with or without a suit; anything else but a separator is a mistake to be named.
_TOKEN = re.compile(r"([1-7AJQK])[OCEB]?|[^\s,+]")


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
        return [play_words.addition(w.play) for w in freer.ways() if w.play.move not in allowed]


def ranks_in(query: QueryDict, name: str, most: int) -> str:
    """Reads "34J", "3, 4, j" and "3e 4b Jc" alike, from one field or from several."""
    text, ranks = " ".join(query.getlist(name)), ""
    for token in _TOKEN.finditer(text.upper()):
        if token[1] is None:
            message = _("%(text)s is not a rank. Write each as one of these: %(ranks)s.")
            raise Refusal(message % {"text": quoted(token[0]), "ranks": " ".join(RANKS)})
        rank = token[1].replace("1", "A")
        if len(ranks) == most == 1:
            raise Refusal(_('"%(name)s" takes only one card.') % {"name": name})
        if rank in ranks:
            raise Refusal(_("The mesa never holds two cards of one rank."))
        ranks += rank
    return "".join(sorted(ranks, key=RANKS.index))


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
        lines = [f"{play_words.addition(play)} = {value_of(card)}."]
    else:
        lines = [_("It matches %(card)s.") % {"card": deck.the(card)}]
    if play.run:
        lines.append(play_words.run_sentence(play, deck))
    elif play.gap:
        lines.append(_("No run: %(gap)s is missing.") % {"gap": deck.the(play.gap)})
    if play.caida:
        lines.append(_("Caída: it matches the card just laid."))
    if play.limpia:
        lines.append(_("Limpia: the mesa is left empty."))
    else:
        left = play_words.listed(play.mesa_after(way.position.mesa), deck)
        lines.append(_("Still on the mesa: %(cards)s.") % {"cards": left})
    return [*lines, *play_words.withheld_sentences(play)]

"""Cards and moves as text: ``7o`` lays a card, ``7o:7c`` matches, ``7o:3e+4b`` adds."""

from dataclasses import dataclass
from unicodedata import normalize

from .cards import DECK, Card, in_run_order
from .errors import RulesError, gettext_noop, quoted

_SPELLINGS = {card.lower(): card for card in DECK}


@dataclass(frozen=True, slots=True)
class Move:
    """A card, and the mesa cards that it matches or adds up, low to high. Never the run."""

    card: Card
    targets: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return f"{self.card}:{'+'.join(self.targets)}" if self.targets else self.card


def parse_card(text: object) -> Card:
    card = (
        _SPELLINGS.get(normalize("NFKC", text).strip().lower()) if isinstance(text, str) else None
    )
    if card is None:
        raise RulesError(
            gettext_noop(
                "%(text)s is not a card: write a rank (A234567JQK) and a suit (oceb), as in 7o."
            ),
            text=quoted(text),
        )
    return card


def parse_move(text: object) -> Move:
    """Reads a move in any letter case, with its addends in any order and spaces around them."""
    if not isinstance(text, str) or text.count(":") > 1:
        raise RulesError(
            gettext_noop("%(text)s is not a move: write it as 7o, 7o:7c or 7o:3e+4b."),
            text=quoted(text),
        )
    card, colon, targets = text.partition(":")
    if not colon:
        return Move(parse_card(card))
    played, *taken = distinct([parse_card(card), *map(parse_card, targets.split("+"))])
    return Move(played, in_run_order(taken))


def distinct(cards: list[Card]) -> list[Card]:
    """The same cards, after checking that none is there twice."""
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            raise RulesError(gettext_noop("The card %(card)s is given twice."), card=card)
        seen.add(card)
    return cards

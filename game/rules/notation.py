"""Cards and moves as text: ``7o`` lays a card, ``7o:7c`` matches, ``7o:3e+4b`` adds.

By eye, ``7o:3e+4b/1`` stops after one card of the run, and ``!Jc+Qe`` is a claim.
"""

import re
from dataclasses import dataclass
from unicodedata import normalize

from .cards import DECK, Card, in_run_order
from .errors import RulesError, gettext_noop, short_repr

_SPELLINGS = {card.lower(): card for card in DECK}


@dataclass(frozen=True, slots=True)
class Move:
    """A card, and the mesa cards that it matches or adds up (`targets`, low to high).

    The run is not in `targets`. By eye, `stop` is the number of run cards that a short capture
    takes.
    """

    card: Card
    targets: tuple[Card, ...] = ()
    stop: int | None = None

    def __str__(self) -> str:
        text = f"{self.card}:{'+'.join(self.targets)}" if self.targets else self.card
        return text if self.stop is None else f"{text}/{self.stop}"


@dataclass(frozen=True, slots=True)
class Claim:
    """The cards that the last play missed, low to high. A claim does not end the turn."""

    cards: tuple[Card, ...]

    def __str__(self) -> str:
        return "!" + "+".join(self.cards)


def parse_card(text: object) -> Card:
    card = (
        _SPELLINGS.get(normalize("NFKC", text).strip().lower()) if isinstance(text, str) else None
    )
    if card is None:
        raise RulesError(
            gettext_noop(
                "%(text)s is not a card: write a rank (A234567JQK) and a suit (oceb), as in 7o."
            ),
            text=short_repr(text),
        )
    return card


def parse_move(text: object) -> Move:
    """Parses a move. Letter case, spaces and the order of the targets do not matter."""
    if not isinstance(text, str) or text.count(":") > 1 or _is_claim(text):
        raise RulesError(
            gettext_noop("%(text)s is not a move: write it as 7o, 7o:7c or 7o:3e+4b."),
            text=short_repr(text),
        )
    capture, slash, stop = text.partition("/")
    card, colon, targets = capture.partition(":")
    if slash and not (colon and re.fullmatch("[0-9]", stop.strip())):
        raise RulesError(
            gettext_noop(
                "%(text)s is not a move: a slash follows a capture, "
                "and says how many cards of the run it takes, as in 7o:3e+4b/1."
            ),
            text=short_repr(text),
        )
    if not colon:
        return Move(parse_card(card))
    played, *taken = check_distinct([parse_card(card), *map(parse_card, targets.split("+"))])
    return Move(played, in_run_order(taken), int(stop.strip()) if slash else None)


def parse_move_or_claim(text: object) -> Move | Claim:
    """Parses one item of a record's `moves`."""
    if isinstance(text, str) and _is_claim(text):
        cards = text.partition("!")[2].split("+")
        return Claim(in_run_order(check_distinct([parse_card(card) for card in cards])))
    return parse_move(text)


def _is_claim(text: str) -> bool:
    return text.lstrip().startswith("!")


def check_distinct(cards: list[Card]) -> list[Card]:
    """Returns the cards, or raises RulesError if one appears twice."""
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            raise RulesError(gettext_noop("The card %(card)s is given twice."), card=card)
        seen.add(card)
    return cards

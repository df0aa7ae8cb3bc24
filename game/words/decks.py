"""The five deck designs, and the names of their cards."""

from dataclasses import dataclass
from functools import cached_property

from django.templatetags.static import static
from django.utils.translation import gettext, gettext_noop, pgettext

from game.rules import SUITS, Card

_FIGURES = "JQK"
# Figures whose Spanish name takes "la".
_FEMININE = {"sota", "jack", "queen", "donna"}
_FRENCH_SUITS = (
    gettext_noop("diamonds"),
    gettext_noop("hearts"),
    gettext_noop("spades"),
    gettext_noop("clubs"),
)
_ITALIAN_SUITS = ("denari", "coppe", "spade", "bastoni")


# eq=False hashes a deck by identity, which makes it a fast cache key.
@dataclass(frozen=True, eq=False)
class Deck:
    """Every method except `full_name` accepts a rank, such as "J", in place of a card."""

    key: str
    title: str
    letters: tuple[str, str, str]
    figures: tuple[str, str, str]
    suits: tuple[str, str, str, str]

    @cached_property
    def sprite(self) -> str:
        return static(f"cards/{self.key}.svg")

    @cached_property
    def preview(self) -> str:
        """A small picture of the deck. It is also a sprite, with the home page's five cards."""
        return static(f"cards/{self.key}-preview.svg")

    @property
    def label(self) -> str:
        return gettext(self.title)

    @property
    def has_own_names(self) -> bool:
        """Whether its figures keep their Spanish or Italian names in every language."""
        return self.suits != _FRENCH_SUITS

    def letter(self, card: Card) -> str:
        """The index in the card's corner."""
        return self.letters[_FIGURES.index(card[0])] if card[0] in _FIGURES else card[0]

    def name(self, card: Card) -> str:
        """Returns the rank's name, such as "sota"."""
        if card[0] in _FIGURES:
            return gettext(self.figures[_FIGURES.index(card[0])])
        return gettext("ace") if card[0] == "A" else card[0]

    def the(self, card: Card) -> str:
        """Returns the rank's name with its article, such as "the sota"."""
        feminine = card[0] in _FIGURES and self.figures[_FIGURES.index(card[0])] in _FEMININE
        article = pgettext("feminine", "the %s") if feminine else pgettext("masculine", "the %s")
        return article % self.name(card)

    def full_name(self, card: Card) -> str:
        suit = gettext(self.suits[SUITS.index(card[1])])
        return gettext("%(rank)s of %(suit)s") % {"rank": self.name(card), "suit": suit}


DECKS = {
    deck.key: deck
    for deck in (
        Deck(
            "spanish",
            gettext_noop("Spanish"),
            ("S", "C", "R"),
            ("sota", "caballo", "rey"),
            ("oros", "copas", "espadas", "bastos"),
        ),
        Deck(
            "french",
            gettext_noop("French, J Q K"),
            ("J", "Q", "K"),
            (gettext_noop("jack"), gettext_noop("queen"), gettext_noop("king")),
            _FRENCH_SUITS,
        ),
        Deck(
            "numeral",
            gettext_noop("French, 8 9 10"),
            ("8", "9", "10"),
            ("8", "9", "10"),
            _FRENCH_SUITS,
        ),
        Deck(
            "neapolitan",
            gettext_noop("Neapolitan"),
            ("F", "C", "R"),
            ("fante", "cavallo", "re"),
            _ITALIAN_SUITS,
        ),
        Deck(
            "sicilian",
            gettext_noop("Sicilian"),
            ("D", "C", "R"),
            ("donna", "cavallo", "re"),
            _ITALIAN_SUITS,
        ),
    )
}

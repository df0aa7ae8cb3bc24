"""Short explanations of the game's Spanish words."""

from django.utils.translation import gettext as _

from .decks import Deck


def glossary(deck: Deck) -> dict[str, str]:
    figures = (_("the knave, %(letter)s"), _("the knight, %(letter)s"), _("the king, %(letter)s"))
    named = zip(deck.figures, deck.letters, figures, strict=True) if deck.has_own_names else ()
    return {name: gloss % {"letter": letter} for name, letter, gloss in named} | {
        "mesa": _("the face-up cards"),
        "escalera": _("a run"),
        "caída": _("matching the card just laid"),
        "limpia": _("clearing the table"),
        "chica": _("a race to 40"),
    }

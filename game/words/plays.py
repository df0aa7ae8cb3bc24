"""Texts that explain what a play takes and scores."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.rules import Card, Claim, Move, Play, Withheld, value_of

from .decks import Deck
from .names import join_names

WITHHELD = {
    Withheld.ADDITION_IS_NO_CAIDA: gettext_noop("An addition is not a caída."),
    Withheld.RUN_IS_NO_CAIDA: gettext_noop("A card taken in a run is not a caída."),
    Withheld.NO_CAIDA_ACROSS_DEALS: gettext_noop("No caída on the first play of a deal."),
    Withheld.NO_LIMPIA_FROM_38: gettext_noop("With 38 points, a limpia does not count."),
    Withheld.BOTH_PAY_AS_ONE: gettext_noop("Here caída and limpia together score only 2."),
}


def format_cards(cards: Iterable[Card], deck: Deck) -> str:
    return ", ".join(deck.name(card) for card in cards)


def addition(play: Play) -> str:
    """Returns a text such as "1 + 6". An ace is written as 1."""
    return format_addition(play.move.targets)


def format_addition(cards: Iterable[Card]) -> str:
    return " + ".join(str(value_of(card)) for card in cards)


def name_move(move: Move | Claim, deck: Deck) -> str:
    """Returns a phrase such as "laying the 5", for use inside a sentence."""
    if isinstance(move, Claim):
        return _("claiming %(cards)s") % {"cards": format_cards(move.cards, deck)}
    values = {"card": deck.the(move.card)}
    if len(move.targets) > 1:
        values["sum"] = format_addition(move.targets)
        return _("taking %(sum)s with %(card)s") % values
    return (_("matching %(card)s") if move.targets else _("laying %(card)s")) % values


def bonus_name(play: Play) -> str:
    """Returns the name of what the play scores. These names are not translated."""
    if not play.points:
        return ""
    if play.caida and play.limpia and Withheld.NO_LIMPIA_FROM_38 not in play.withheld:
        return "Caída y limpia"
    return "Caída" if play.caida else "Limpia"


def run_sentence(play: Play, deck: Deck) -> str:
    if not play.run:
        return ""
    cards = format_cards(play.run, deck)
    if play.gap is None:
        return _("Escalera: %(cards)s.") % {"cards": cards}
    return _("Escalera: %(cards)s; %(gap)s is missing.") % {
        "cards": cards,
        "gap": deck.the(play.gap),
    }


def withheld_sentences(play: Play) -> list[str]:
    return [_(WITHHELD[reason]) for reason in play.withheld]


def describe_capture(sentence: str, play: Play, deck: Deck) -> str:
    """Completes a sentence such as "You take the ace." with the run and the points."""
    if play.run:
        cards = [deck.the(card) for card in play.run]
        if len(cards) > 2:
            text, named = _("%(capture)s, and the run above it, up to %(cards)s."), cards[-1]
        else:
            text = _("%(capture)s, and %(cards)s above it.")
            named = join_names(*cards) if cards[1:] else cards[0]
        sentence = text % {"capture": sentence.removesuffix("."), "cards": named}
    paid = [f"{bonus_name(play)} +{play.points}."] if play.points else []
    return " ".join([sentence, *paid, *withheld_sentences(play)])


def preview(play: Play, deck: Deck) -> str:
    """Describes a play to the player who is about to make it."""
    if play.takes:
        taken = addition(play) if play.is_addition else deck.the(play.move.card)
        lines = [describe_capture(_("You take %(cards)s.") % {"cards": taken}, play, deck)]
    elif play.missed:
        lines = [_("You lay it, although it could take cards that add up to it.")]
    else:
        lines = [_("It takes nothing, so it stays on the mesa.")]
    if play.missed:
        lines.append(
            _("The next player may claim: %(cards)s.") % {"cards": format_missed(play, deck)}
        )
    return " ".join(lines)


def format_missed(play: Play, deck: Deck) -> str:
    """Returns a text such as "ace, 6, 7 or 3, 4, 7"."""
    return f" {_('or')} ".join(format_cards(claim.cards, deck) for claim in play.missed)

"""The sentences for a mistake's reason. They describe any seat's move, so none says "you".

A sentence must state no more than its MistakeKind guarantees.
"""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.bots.mistakes import MistakeKind, MistakeReason, Safety
from game.rules import Card
from game.words.decks import Deck
from game.words.plays import format_cards


def describe_mistake(reason: MistakeReason, played: Card, best: Card, deck: Deck) -> str:
    """`played` and `best` are the cards that the two moves take from the hand."""
    values = {
        "card": deck.the(played),
        "best": deck.the(best),
        "played": reason.played,
        "better": reason.better,
        "cards": format_cards(reason.cards, deck),
        "first": deck.the(reason.cards[0]) if reason.cards else "",
        "rest": format_cards(reason.cards[1:], deck),
    }
    text = " ".join(_get_sentences(reason)) % values
    return ". ".join(sentence[0].upper() + sentence[1:] for sentence in text.split(". "))


def _get_sentences(reason: MistakeReason) -> tuple[str, ...]:
    if reason.kind == MistakeKind.RISKED_CAIDA:
        return _describe_caida_risk(reason), _describe_safety(reason)
    if reason.kind == MistakeKind.RISKED_LIMPIA:
        risk = ngettext(
            "After %(card)s, one unseen card (%(cards)s) could make a limpia.",
            "After %(card)s, %(played)s unseen cards (%(cards)s) could make a limpia.",
            reason.played,
        )
        if reason.better:
            return risk, _("After the better move, only %(better)s could.")
        return risk, _("After the better move, none could.")
    texts = {
        MistakeKind.MISSED_WIN: _("%(best)s would have won the chica at once."),
        MistakeKind.MISSED_CAIDA: _("%(best)s could have made a caída, and scored %(better)s."),
        MistakeKind.MISSED_LIMPIA: _("%(best)s could have made a limpia, and scored %(better)s."),
        MistakeKind.MISSED_CLAIM: _(
            "The last play missed cards that were free to claim: %(cards)s."
        ),
        MistakeKind.LEFT_A_CLAIM: _("It left cards for the next player to claim: %(cards)s."),
        MistakeKind.TOOK_FEWER: (
            _("The better move took %(cards)s: %(better)s cards for the pile, and not %(played)s.")
            if reason.played
            else _("%(card)s took nothing, when %(best)s could take %(cards)s.")
        ),
        MistakeKind.LEFT_A_CAPTURE: _(
            "It left %(played)s cards to whoever held %(first)s. "
            "The better move left at most %(better)s to take."
        ),
        MistakeKind.SPENT_CAIDA_CARD: ngettext(
            "%(card)s was worth keeping for a caída: one card like it was unseen.",
            "%(card)s was worth keeping for a caída: %(played)s cards like it were unseen.",
            reason.played,
        )
        + " "
        + (
            _("%(best)s had another like it in the hand.")
            if reason.better
            else _("%(best)s had nothing left to fall on.")
        ),
        MistakeKind.CAPTURED_TOO_SOON: _(
            "Matching %(card)s could wait: no other was unseen, so nobody else could match it."
        ),
        MistakeKind.MISSED_SETUP: _(
            "Laying %(best)s prepared the next turn: if the mesa stayed, "
            "%(first)s in the hand would take %(rest)s."
        ),
        MistakeKind.LAST_DEAL: _(
            "There is no simple reason, but the deal could be worked out: "
            "the rival had to hold %(cards)s."
        ),
        MistakeKind.NO_SIMPLE_REASON: _(
            "There is no simple reason: "
            "the better move wins more often when the deal is played out."
        ),
    }
    return (texts[reason.kind],)


def _describe_caida_risk(reason: MistakeReason) -> str:
    if reason.is_certain:
        return _(
            "Laying %(card)s offered a caída: every unseen card was the rival’s, and one matched."
        )
    return ngettext(
        "Laying %(card)s risked a caída: one card like it was unseen.",
        "Laying %(card)s risked a caída: %(played)s cards like it were unseen.",
        reason.played,
    )


def _describe_safety(reason: MistakeReason) -> str:
    assert reason.safety is not None
    return {
        Safety.CAPTURES: _("%(best)s could capture, and nobody falls on a capture."),
        Safety.NONE_UNSEEN: _("%(best)s was safe: no card like it was unseen."),
        Safety.DECLINED: _("The next player had already let %(best)s pass in this deal."),
        Safety.FEWER_UNSEEN: ngettext(
            "%(best)s was safer, with only one.",
            "%(best)s was safer, with only %(better)s.",
            reason.better,
        ),
    }[reason.safety]


def get_kind_name(kind: MistakeKind) -> str:
    return {
        MistakeKind.MISSED_WIN: _("Missing a winning play"),
        MistakeKind.MISSED_CAIDA: _("Passing up a caída"),
        MistakeKind.MISSED_LIMPIA: _("Passing up a limpia"),
        MistakeKind.MISSED_CLAIM: _("Overlooking a claim"),
        MistakeKind.LEFT_A_CLAIM: _("Leaving cards to be claimed"),
        MistakeKind.RISKED_CAIDA: _("Risking a caída"),
        MistakeKind.RISKED_LIMPIA: _("Leaving a limpia"),
        MistakeKind.TOOK_FEWER: _("Taking too few cards"),
        MistakeKind.LEFT_A_CAPTURE: _("Leaving a big capture"),
        MistakeKind.SPENT_CAIDA_CARD: _("Spending a card that could make a caída"),
        MistakeKind.CAPTURED_TOO_SOON: _("Capturing too soon"),
        MistakeKind.MISSED_SETUP: _("Not preparing a capture"),
        MistakeKind.LAST_DEAL: _("Misplaying the last deal"),
        MistakeKind.NO_SIMPLE_REASON: _("No simple reason"),
    }[kind]

"""Reasons for declining a caída. Hints and reviews share them, so none says "you"."""

from django.utils.translation import gettext_noop

from .hints import HintReason

CAIDA_REASONS = {
    HintReason.CAIDA_OPENS_LIMPIA: gettext_noop("The caída could leave the next player a limpia."),
    HintReason.MORE_THAN_CAIDA: gettext_noop("It takes more cards than the caída: %(count)s more."),
    HintReason.CAIDA_CARD_WAITS: gettext_noop(
        "The card just laid can wait: nobody else can match it."
    ),
    HintReason.CAIDA_OPENS_MORE: gettext_noop(
        "The caída could leave the next player more to take."
    ),
    HintReason.CAIDA_PLAYS_WORSE: gettext_noop("It rates above the caída, for no simple reason."),
}

"""Why a caída is passed up, for the hint and the review alike: so no sentence says "you"."""

from django.utils.translation import gettext_noop

from .hints import Why

CAIDA_REASONS = {
    Why.CAIDA_OPENS_LIMPIA: gettext_noop("The caída could leave the next player a limpia."),
    Why.MORE_THAN_CAIDA: gettext_noop("It takes more cards than the caída: %(count)s more."),
    Why.CAIDA_CARD_WAITS: gettext_noop("The card just laid can wait: nobody else can match it."),
    Why.CAIDA_OPENS_MORE: gettext_noop("The caída could leave the next player more to take."),
    Why.CAIDA_PLAYS_WORSE: gettext_noop("It rates above the caída, for no simple reason."),
}

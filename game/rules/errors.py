"""Exceptions. Each keeps its message template and values apart, so that it can be translated."""

from enum import StrEnum


def gettext_noop(sentence: str) -> str:
    """Marks a string for translation without importing Django."""
    return sentence


class RulesError(ValueError):
    """Invalid input. One of the `values` may be another RulesError, which is the cause."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template % self.values


class Reason(StrEnum):
    """Why a move is illegal. The values are public and stable."""

    NOT_IN_HAND = "not_in_hand"
    NOT_ON_MESA = "not_on_mesa"
    MUST_CAPTURE = "must_capture"
    WRONG_RANK = "wrong_rank"
    RUN_IS_AUTOMATIC = "run_is_automatic"
    FIGURE_IN_ADDITION = "figure_in_addition"
    WRONG_SUM = "wrong_sum"
    TWO_CARDS_ONLY = "two_cards_only"
    MATCH_OVER = "match_over"
    NOT_BY_EYE = "not_by_eye"
    NOT_SHORT = "not_short"
    NOT_MISSED = "not_missed"
    RUN_NEEDS_CAPTURE = "run_needs_capture"
    MATCH_OR_ADDITION = "match_or_addition"
    GAP_IN_RUN = "gap_in_run"
    LONE_ADDEND = "lone_addend"
    RANK_ON_MESA = "rank_on_mesa"


MESSAGES = {
    Reason.NOT_IN_HAND: gettext_noop("That card is not in your hand."),
    Reason.NOT_ON_MESA: gettext_noop("You can only take cards that are on the mesa."),
    Reason.MUST_CAPTURE: gettext_noop("Your %(rank)s can capture, so it must."),
    Reason.WRONG_RANK: gettext_noop("Your %(rank)s can only match a card of its own rank."),
    Reason.RUN_IS_AUTOMATIC: gettext_noop(
        "Choose only the match or the addition: the run follows by itself."
    ),
    Reason.FIGURE_IN_ADDITION: gettext_noop(
        "The three figures have no value, so they are never part of an addition."
    ),
    Reason.WRONG_SUM: gettext_noop("Those cards add up to %(total)s, not to your %(rank)s."),
    Reason.TWO_CARDS_ONLY: gettext_noop("At this table an addition takes exactly two cards."),
    Reason.MATCH_OVER: gettext_noop("The match is already over."),
    Reason.NOT_BY_EYE: gettext_noop("Cards can be claimed only at a table that plays by eye."),
    Reason.NOT_SHORT: gettext_noop(
        "A slash is written only where the run is longer than the number after it."
    ),
    Reason.NOT_MISSED: gettext_noop(
        "A claim must be all that the last play missed, with its card if that was laid."
    ),
    Reason.RUN_NEEDS_CAPTURE: gettext_noop(
        "Your %(rank)s takes higher cards only as a run, after a match or an addition."
    ),
    Reason.MATCH_OR_ADDITION: gettext_noop(
        "A card either matches or adds, never both, and a run only goes up."
    ),
    Reason.LONE_ADDEND: gettext_noop(
        "One card is no addition: your %(rank)s takes its own rank, or cards that add up to it."
    ),
    Reason.RANK_ON_MESA: gettext_noop(
        "Your %(rank)s cannot be laid beside one of its own rank. Touch what it takes."
    ),
    Reason.GAP_IN_RUN: gettext_noop(
        "A run climbs from your card one rank at a time, so those cards do not reach that %(rank)s."
    ),
}


class IllegalMove(RulesError):
    """A move in valid notation that the position does not allow."""

    def __init__(self, reason: Reason, /, **values: object) -> None:
        super().__init__(MESSAGES[reason], **values)
        self.reason = reason


def short_repr(value: object) -> str:
    """Returns repr(value), shortened so that untrusted input can be quoted in a message."""
    try:
        text = repr(value)
    except RecursionError:
        text = "[…]"
    return text if len(text) <= 40 else text[:39] + "…"

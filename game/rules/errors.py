"""Refusals. Each keeps its sentence apart from its values, so that a site can translate it."""

from enum import StrEnum


def gettext_noop(sentence: str) -> str:
    """Marks a sentence for the message catalogue without needing Django."""
    return sentence


class RulesError(ValueError):
    """Input that the rules cannot accept. A value may itself be a RulesError: its cause."""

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


SENTENCES = {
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
}


class IllegalMove(RulesError):
    """A well-written move that the position does not allow."""

    def __init__(self, reason: Reason, /, **values: object) -> None:
        super().__init__(SENTENCES[reason], **values)
        self.reason = reason


def quoted(value: object) -> str:
    """A stranger's value, short enough and plain enough to repeat in a message."""
    try:
        text = repr(value)
    except RecursionError:
        text = "[…]"
    return text if len(text) <= 40 else text[:39] + "…"

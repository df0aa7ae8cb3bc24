"""Texts for events about the people at a table, such as leaving or taking a seat."""

from enum import StrEnum

from django.utils.translation import gettext as _


class StandInReason(StrEnum):
    """Why a bot played in a person's seat."""

    STAND_IN = "stand_in"
    CLOCK = "clock"


class SeatEventType(StrEnum):
    COVERED = "covered"
    STALLED = "stalled"
    BACK = "back"
    LEFT = "left"
    OUT_OF_TIME = "out_of_time"
    TOOK_SEAT = "took_seat"
    BORROWED = "borrowed"
    RECLAIMED = "reclaimed"
    WALKED_OUT = "walked_out"
    REMOVED = "removed"
    LISTED = "listed"
    CHAT_OPENED = "chat_opened"
    CHAT_CLOSED = "chat_closed"
    JOINED_CHAT = "joined_chat"


def get_seat_event_texts(happening: SeatEventType) -> tuple[str, str]:
    """Returns the texts for the person concerned (`name`) and for others. `by` is who acted."""
    match happening:
        case SeatEventType.COVERED:
            return (
                _("%(by)s asked a bot to play for you until you are back."),
                _("%(by)s asked a bot to play for %(name)s for now."),
            )
        case SeatEventType.STALLED:
            return (
                _("A bot plays for you. When you are back, you have %(seconds)s seconds a turn."),
                _("A bot plays for %(name)s, who from now on has %(seconds)s seconds a turn."),
            )
        case SeatEventType.BACK:
            return _("You have your seat back."), _("%(name)s is back, and the bot leaves.")
        case SeatEventType.LEFT:
            return (
                _("You left the match, which counts as a loss for you. A bot finishes it."),
                _("%(name)s left the match. A bot plays on in that seat."),
            )
        case SeatEventType.OUT_OF_TIME:
            return (
                _("Your time ran out three times, so you lose. A bot finishes the match."),
                _("%(name)s ran out of time three times. A bot plays on in that seat."),
            )
        case SeatEventType.TOOK_SEAT:
            return (
                _("%(by)s agreed: you take over from the bot."),
                _("%(name)s takes over from the bot. %(by)s agreed."),
            )
        case SeatEventType.BORROWED:
            text = _("%(name)s’s cards are now on another device. %(by)s agreed.")
            return text, text
        case SeatEventType.RECLAIMED:
            text = _("%(name)s is back on the first device, and the cards go back there.")
            return text, text
        case SeatEventType.WALKED_OUT:
            return _("You left the table."), _("%(name)s left the table.")
        case SeatEventType.REMOVED:
            return _("The host removed you from this table."), _("The host removed %(name)s.")
        case SeatEventType.LISTED:
            text = _("The table is now public. Strangers see the names, but not the chat.")
            return text, text
        case SeatEventType.CHAT_OPENED:
            text = _("Watchers can now join the chat. They do not see what was said before.")
            return text, text
        case SeatEventType.CHAT_CLOSED:
            text = _("The chat is again only for the players.")
            return text, text
        case SeatEventType.JOINED_CHAT:
            return _("You are in the chat."), _("%(name)s is watching, and is in the chat.")


def get_stand_in_texts(proxy: StandInReason) -> tuple[str, str]:
    """Returns the prefix of a stand-in's move, for the seat's owner and for others."""
    if proxy is StandInReason.CLOCK:
        return _("Your time ran out."), _("%(name)s’s time ran out.")
    return _("In your seat:"), _("In %(name)s’s seat:")


def get_early_end_texts(ending: str) -> tuple[str, str]:
    """Returns why a match ended early, for the person who ended it and for others."""
    if ending == "time":
        return _("Your time ran out three times."), _("%(name)s ran out of time three times.")
    if ending == "abandoned":
        return _("You left the match unfinished."), _("%(name)s left the match unfinished.")
    if ending == "called_off":
        return (
            _("You dropped out before everyone had played a card. It counts for nobody."),
            _("%(name)s dropped out before everyone had played a card. It counts for nobody."),
        )
    return _("You resigned."), _("%(name)s resigned.")

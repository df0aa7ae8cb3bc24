"""Tips for a newcomer's first turns."""

from django.utils.translation import gettext as _

from game.words.decks import Deck
from game.words.plays import format_cards

from ..kinds import KINDS
from ..table import Table

# Against these levels the player may be new to the game. Other matches show only the first tip.
BEGINNER_LEVELS = {1, 2}
# A longer caption leaves no room for a tip.
SHORT_CAPTION = 48
TIPS = 4


def get_tip(table: Table, caption: str, deck: Deck) -> str:
    """The tip to show after that caption to the player whose turn it is, or ""."""
    if table.rules.by_eye:
        return ""
    turn = table.ply // len(table.occupants)
    gentle = (
        KINDS[table.kind].assists and {each.level for each in table.occupants} & BEGINNER_LEVELS
    )
    if len(caption) > SHORT_CAPTION or turn >= (TIPS if gentle else 1):
        return ""
    can_fall = table.snapshot is not None and table.snapshot.state.last is not None
    return (
        _("A card takes one like it, or cards that add up to it."),
        _("Match the card marked “last” for a caída: 2 points.")
        if can_fall
        else _("Match a card right after it is laid for a caída: 2 points."),
        _("A capture also takes the run above it: 6, %(cards)s.")
        % {"cards": format_cards("7JQK", deck)},
        _("Clear the mesa for a limpia: 2 points. The bigger pile scores too."),
    )[turn]

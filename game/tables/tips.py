"""A line of teaching for each of a newcomer's first five turns."""

from django.utils.translation import gettext as _

from game.rules import HAND_SIZE

from .play_words import listed
from .scenes import Scene

# Against these levels the player may never have seen the game. Elsewhere one tip is enough.
GENTLE_LEVELS = {1, 2}
# After a longer caption there is no room.
SHORT_CAPTION = 48


def add_tip(scene: Scene) -> None:
    if not (scene.my_turn and scene.captions) or len(scene.captions[-1]) > SHORT_CAPTION:
        return
    turn = scene.ply // len(scene.places)
    gentle = scene.kind.assists and {place.level for place in scene.places} & GENTLE_LEVELS
    if turn < (HAND_SIZE if gentle else 1):
        tips = (
            _("A card takes its own rank, or cards that add up to it."),
            _("Match the card marked “last” for a caída: 2 points."),
            _("A capture also takes the run above it: 6, %(cards)s.")
            % {"cards": listed("7JQK", scene.deck)},
            _("Clear the mesa for a limpia: 2 points. The bigger pile scores too."),
            _("The little cards by the score are its tally: 2 face up, 10 face down."),
        )
        scene.captions[-1] += " " + tips[turn]

from game.bots.levels import LEVELS
from game.players.forms import NameField
from game.rules.dealing import SEAT_COUNTS
from game.tables.forms import RulesForm, ShownForm
from game.tables.timing import CLOCKS
from game.web.forms import Form, NumberField, OneOfField, SwitchField, TextField

from .level_suggestion import FIRST_LEVEL

SEATS = range(max(SEAT_COUNTS))


class NewMatchForm(RulesForm):
    seats = OneOfField("seats", SEAT_COUNTS, 2)
    #: A preference, not part of the match. One that is not on offer is left out.
    deck = TextField()


class PlayForm(NewMatchForm):
    level = OneOfField("level", LEVELS, FIRST_LEVEL)
    #: Without one, the partner has the rivals' level.
    partner = OneOfField("partner", LEVELS)


class InviteForm(NewMatchForm):
    name = NameField()
    clock = OneOfField("clock", CLOCKS, 0)
    public = SwitchField()

    field_order = ["name"]


class FindForm(Form):
    code = TextField()


class JoinForm(ShownForm):
    name = NameField()
    seat = NumberField()


class SwapForm(ShownForm):
    seat = OneOfField("seat", SEATS, -1)
    to = OneOfField("to", SEATS, -1)
    #: The tags of whoever the page showed in the two seats.
    was = TextField()
    to_was = TextField()


class FillForm(ShownForm):
    seat = OneOfField("seat", SEATS, -1)
    level = OneOfField("level", LEVELS)
    was = TextField()


class ChallengeForm(Form):
    """The friend's seat, at a table where the two have played."""

    seat = OneOfField("seat", SEATS, -1)


class PublishForm(ShownForm):
    public = SwitchField()

from game.bots.levels import LEVELS
from game.players.forms import NameField
from game.rules.dealing import SEAT_COUNTS
from game.tables.forms import RulesForm, TableActionForm
from game.tables.timing import CLOCKS
from game.web.forms import Form, NumberField, OneOfField, SwitchField, TextField

from .level_suggestion import FIRST_LEVEL

SEATS = range(max(SEAT_COUNTS))


class NewMatchForm(RulesForm):
    seats = OneOfField("seats", SEAT_COUNTS, 2)
    #: Saved as a preference. An unknown deck is ignored.
    deck = TextField()


class SoloMatchForm(NewMatchForm):
    level = OneOfField("level", LEVELS, FIRST_LEVEL)
    #: Defaults to the rivals' level.
    partner = OneOfField("partner", LEVELS)


class InviteForm(NewMatchForm):
    name = NameField()
    clock = OneOfField("clock", CLOCKS, 0)
    public = SwitchField()

    field_order = ["name"]


class FindForm(Form):
    code = TextField()


class JoinForm(TableActionForm):
    name = NameField()
    seat = NumberField()


class SwapForm(TableActionForm):
    seat = OneOfField("seat", SEATS, -1)
    to = OneOfField("to", SEATS, -1)
    #: The `Occupant.tag` that the page showed in each of the two seats.
    was = TextField()
    to_was = TextField()


class FillForm(TableActionForm):
    seat = OneOfField("seat", SEATS, -1)
    level = OneOfField("level", LEVELS)
    was = TextField()


class ChallengeForm(Form):
    """`seat` is the friend's seat in a match that the two have played."""

    seat = OneOfField("seat", SEATS, -1)
    who = TextField()


class PublishForm(TableActionForm):
    public = SwitchField()

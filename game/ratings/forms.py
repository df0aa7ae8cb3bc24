from game.bots.levels import LEVELS
from game.rules.dealing import SEAT_COUNTS
from game.web.forms import Form, OneOfField, SwitchField


class SeatsForm(Form):
    seats = OneOfField("seats", SEAT_COUNTS, 2)


class RatedMatchForm(SeatsForm):
    #: Without one, the nearest to the player's rating.
    level = OneOfField("level", LEVELS)


class LeaderboardChoiceForm(Form):
    listed = SwitchField()

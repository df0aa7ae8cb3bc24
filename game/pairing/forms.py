from game.players.forms import NameField
from game.rules.dealing import SEAT_COUNTS
from game.web.forms import FlagField, Form, OneOfField, SwitchField


class PartnerForm(Form):
    #: Without one, strangers see "Guest".
    name = NameField(required=False)


class SeekForm(PartnerForm):
    seats = OneOfField("seats", SEAT_COUNTS, 2)
    rated = SwitchField()
    #: With a friend for a partner, who is yet to get the link.
    together = FlagField()
    #: From a result: under the same name, and with the same friend if they came as a pair.
    again = FlagField()


class WaitForm(Form):
    hidden = FlagField()

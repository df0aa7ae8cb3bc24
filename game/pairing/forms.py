from game.players.forms import NameField
from game.rules.dealing import SEAT_COUNTS
from game.web.forms import FlagField, Form, OneOfField, SwitchField


class PartnerForm(Form):
    #: If it is empty, strangers see "Guest".
    name = NameField(required=False)


class SeekForm(PartnerForm):
    seats = OneOfField("seats", SEAT_COUNTS, 2)
    rated = SwitchField()
    #: Play with a friend as partner. The friend joins through a link.
    together = FlagField()
    #: Sent from a result page: keep the last name and partner.
    again = FlagField()


class WaitForm(Form):
    hidden = FlagField()

"""The faces that a player can choose: static/art/portrait-N.svg. Until they do, they have none."""

from django.utils.translation import gettext_lazy as _

NO_PORTRAIT = 0
PORTRAITS = {
    1: _("Grandmother with a hat and a braid"),
    2: _("Grandfather in a toquilla hat"),
    3: _("Woman with a headwrap"),
    4: _("Young man in a yellow shirt"),
    5: _("Woman with red glasses"),
    6: _("Man in a poncho"),
    7: _("Boy in a cap"),
    8: _("Woman with necklaces"),
    9: _("Man with a beard and a tie"),
    10: _("Girl with two buns"),
    11: _("Young man with a woven headband"),
    12: _("Grandmother with curls and a flower"),
}

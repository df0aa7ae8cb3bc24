from django.utils.translation import gettext_lazy

from game.tables.kinds import Kind


class Paired(Kind):
    key = "paired"
    label = gettext_lazy("With strangers")
    live = sayings = strangers = stand_ins = True
    result_actions = "pairing/_result_actions.html"


class Rated(Paired):
    key = "rated"
    label = gettext_lazy("Rated")
    stand_ins = False
    rated = forfeits = True

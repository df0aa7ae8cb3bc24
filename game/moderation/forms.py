from django import forms
from django.utils.translation import gettext_lazy as _

from game.web.forms import FlagField, Form, LineField, NumberField

from .models import MAX_TEXT, ReportReason


class ReportForm(Form):
    """Blocks a player, and also reports them if `report` is sent."""

    #: The player's tag: see `get_player_tag`.
    who = forms.CharField(error_messages={"required": _("Choose whom you mean.")})
    report = FlagField()
    reason = forms.ChoiceField(
        choices=ReportReason.choices,
        required=False,
        error_messages={"invalid_choice": _("Pick a reason.")},
    )
    text = LineField(
        required=False,
        max_length=MAX_TEXT,
        error_messages={"max_length": _("A report can have up to %(limit_value)s characters.")},
    )


class UnblockForm(Form):
    block = NumberField()

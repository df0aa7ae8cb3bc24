from django import forms
from django.utils.translation import gettext_lazy as _

from game.web.forms import FlagField, Form, LineField, NumberField, TextField

from .models import MAX_TEXT, Reason


class ConductForm(Form):
    """Without `report`, it only blocks."""

    #: The tag of the person whom the page showed.
    who = TextField()
    report = FlagField()
    reason = forms.ChoiceField(
        choices=Reason.choices,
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

from typing import Any

from django.utils.translation import gettext_lazy as _

from game.players.forms import NameField, NameForm
from game.web.forms import FlagField, Form, LineField, NextForm, NumberField

from .models import MAX_CIRCLE_NAME


class BeginForm(Form):
    practice = FlagField()


class WorldListForm(NextForm):
    """A name to be listed under, or `off` to leave the list."""

    name = NameField()
    off = FlagField()

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        if "off" in data:
            del self.fields["name"]


class CircleForm(NameForm):
    title = LineField(
        max_length=MAX_CIRCLE_NAME,
        error_messages={
            "required": _("Give the circle a name."),
            "max_length": _("A circle’s name can have up to %(limit_value)s characters."),
        },
    )

    field_order = ["title"]


class RemovalForm(Form):
    member = NumberField()

from django.utils.translation import gettext_lazy as _

from game.web.forms import Form, NumberField, SwitchField


class ListsForm(Form):
    """Which page of the finished matches, and which of those in progress."""

    page = NumberField()
    playing = NumberField()


class DeletionForm(Form):
    confirm = SwitchField(
        required=True,
        error_messages={"required": _("Nothing was deleted. Tick the box first, if you are sure.")},
    )

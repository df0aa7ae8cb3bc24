from django import forms
from django.utils.translation import gettext_lazy as _

from game.notifications.forms import PushSettingsForm
from game.players.portraits import NO_PORTRAIT, PORTRAITS
from game.web.forms import Form, NextForm, NumberField, OneOfField, SwitchField


class ListsForm(Form):
    """Which page of the finished matches, of those in progress, and of the friends."""

    friends = NumberField()
    page = NumberField()
    playing = NumberField()


class PortraitForm(NextForm):
    portrait = OneOfField("portrait", [NO_PORTRAIT, *PORTRAITS], NO_PORTRAIT)


class DeletionForm(Form):
    confirm = SwitchField(
        required=True,
        error_messages={"required": _("Nothing was deleted. Tick the box first, if you are sure.")},
    )


class NotificationsForm(PushSettingsForm):
    #: The ids of memberships. One that has ended since the page was shown is ignored.
    muted = forms.Field(required=False, widget=forms.MultipleHiddenInput)

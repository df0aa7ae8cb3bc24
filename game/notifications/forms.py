from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from game.web.forms import (
    FlagField,
    Form,
    NextForm,
    NumberField,
    OneOfField,
    TextField,
    TimeZoneField,
    time_zones,
)

from .models import PushKind, PushSettings
from .push import endpoints, keys

#: The daily reminder has an hour instead of a checkbox.
SWITCHED_KINDS = [(kind.value, kind.label) for kind in PushKind if kind != PushKind.DAILY]


class NoticesForm(NextForm):
    """`next` is the page that shows the notices."""

    dismiss = NumberField()
    #: The page is in sight.
    seen = FlagField()


class OfferForm(NextForm):
    """`next` is the page that shows the offer."""

    reason = TextField(20)


class SubscriptionForm(Form):
    endpoint = TextField()
    p256dh = TextField()
    auth = TextField()
    zone = TextField()

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if len(endpoint) > endpoints.MAX_LENGTH or not endpoints.is_allowed(endpoint):
            raise ValidationError(_("This site cannot use this browser’s notification service."))
        return endpoint

    def clean_p256dh(self) -> str:
        return self._clean_key("p256dh", keys.clean_p256dh)

    def clean_auth(self) -> str:
        return self._clean_key("auth", keys.clean_auth)

    def clean_zone(self) -> str:
        """It is only the browser's guess, so an unknown one is not an error."""
        zone: str = self.cleaned_data["zone"]
        return zone if zone in time_zones() else settings.TIME_ZONE

    def _clean_key(self, name: str, clean: Callable[[str], str]) -> str:
        try:
            return clean(self.cleaned_data[name])
        except ValueError:
            message = _("The browser sent a key that is not valid: %(name)s.")
            raise ValidationError(message, params={"name": name}) from None


class UnsubscribeForm(Form):
    subscription = forms.UUIDField()


class PushSettingsForm(Form):
    kinds = forms.MultipleChoiceField(choices=SWITCHED_KINDS, required=False)
    daily_hour = OneOfField("daily_hour", range(24))
    quiet_from = OneOfField("quiet_from", range(24))
    quiet_until = OneOfField("quiet_until", range(24))
    zone = TimeZoneField()

    _MODEL_FIELDS = ("daily_hour", "quiet_from", "quiet_until", "zone")

    @classmethod
    def initial_for(cls, saved: PushSettings) -> dict[str, Any]:
        kinds = [kind for kind, _label in SWITCHED_KINDS if kind not in saved.muted_kinds]
        return {"kinds": kinds} | {name: getattr(saved, name) for name in cls._MODEL_FIELDS}

    def model_values(self) -> dict[str, Any]:
        data = self.cleaned_data
        muted = [kind for kind, _label in SWITCHED_KINDS if kind not in data["kinds"]]
        return {"muted_kinds": muted} | {name: data[name] for name in self._MODEL_FIELDS}

    def clean(self) -> None:
        if self.errors:
            return
        chosen = PushSettings(**self.model_values())
        hours = {chosen.quiet_from, chosen.quiet_until}
        if hours != {None} and len(hours - {None}) < 2:
            self.add_error("quiet_until", _("Choose two different hours, or neither."))
        elif chosen.daily_hour is not None and chosen.is_quiet_hour(chosen.daily_hour):
            self.add_error("daily_hour", _("That is in your quiet hours. Choose another hour."))

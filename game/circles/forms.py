from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from game.rules import OPTIONS, PRESETS
from game.rules.dealing import SEAT_COUNTS
from game.tables.forms import RulesForm
from game.tables.timing import CLOCKS
from game.web.forms import OneOfField, TextField

from .models import Custom


@cache
def zones() -> list[str]:
    places = (zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/")
    return [*sorted(places), "UTC"]


class CustomForm(RulesForm):
    seats = OneOfField("seats", SEAT_COUNTS, 4)
    clock = OneOfField("clock", CLOCKS, 0)
    weekday = OneOfField("weekday", range(7))
    time = forms.TimeField(
        required=False, error_messages={"invalid": _("Write the time as hours and minutes: 18:30.")}
    )
    zone = TextField()

    @classmethod
    def showing(cls, custom: Custom) -> "CustomForm":
        """As the nearest preset, and the options that differ from it."""
        own = custom.ruleset.options()

        def changes(preset: str) -> dict[str, str]:
            given = PRESETS[preset].options()
            return {name: str(own[name]).lower() for name in OPTIONS if own[name] != given[name]}

        preset = min(PRESETS, key=lambda name: len(changes(name)))
        when = {"weekday": custom.weekday, "time": custom.time and f"{custom.time:%H:%M}"}
        table = {"rules": preset, "seats": custom.size, "clock": custom.clock, "zone": custom.zone}
        return cls(initial=table | when | changes(preset))

    def clean_zone(self) -> str:
        typed = self.cleaned_data["zone"].strip().replace(" ", "_") or "America/Guayaquil"
        if zone := next((each for each in zones() if each.lower() == typed.lower()), None):
            return zone
        raise ValidationError(_("That time zone is not known. Pick one from the list."))

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if values.get("weekday") is not None and not self.errors and values["time"] is None:
            raise ValidationError(_("Give the hour as well as the day."))
        return values

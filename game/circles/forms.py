from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.players.forms import NameForm
from game.rules import OPTIONS, PRESETS
from game.rules.dealing import SEAT_COUNTS
from game.tables.forms import RulesForm
from game.tables.timing import CLOCKS
from game.web.forms import Form, LineField, NumberField, OneOfField, TimeZoneField

from .models import MAX_CIRCLE_NAME, CircleSettings


class CircleForm(NameForm):
    title = LineField(
        max_length=MAX_CIRCLE_NAME,
        error_messages={
            "required": _("Give the circle a name."),
            "max_length": _("A circle’s name can have up to %(limit_value)s characters."),
        },
    )

    field_order = ["title"]


class RemoveMemberForm(Form):
    member = NumberField()


class CircleSettingsForm(RulesForm):
    seats = OneOfField("seats", SEAT_COUNTS, 4)
    clock = OneOfField("clock", CLOCKS, 0)
    weekday = OneOfField("weekday", range(7))
    time = forms.TimeField(
        required=False, error_messages={"invalid": _("Write the time as hours and minutes: 18:30.")}
    )
    zone = TimeZoneField()

    @staticmethod
    def initial_for(settings: CircleSettings) -> dict[str, Any]:
        """The rules are shown as the nearest preset, and the options that differ from it."""
        own = settings.ruleset.options()

        def changes(preset: str) -> dict[str, str]:
            given = PRESETS[preset].options()
            return {name: str(own[name]).lower() for name in OPTIONS if own[name] != given[name]}

        preset = min(PRESETS, key=lambda name: len(changes(name)))
        when = {"weekday": settings.weekday, "time": settings.time and f"{settings.time:%H:%M}"}
        table = {
            "rules": preset,
            "seats": settings.size,
            "clock": settings.clock,
            "zone": settings.zone,
        }
        return table | when | changes(preset)

    def model_values(self) -> dict[str, Any]:
        data = self.cleaned_data
        values = {name: data[name] for name in ("clock", "weekday", "time", "zone")}
        return values | {"rules": data["rules"].options(), "size": data["seats"]}

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if values.get("weekday") is not None and not self.errors and values["time"] is None:
            self.add_error("time", _("Give the hour as well as the day."))
        return values

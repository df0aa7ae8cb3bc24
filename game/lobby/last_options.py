"""The options of a player's last new match, which are the form's initial values next time."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest

from game.players import preferences
from game.rules import OPTIONS, PRESETS
from game.web.forms import Form


@dataclass(frozen=True, slots=True)
class LastOptions:
    name: str
    fields: tuple[str, ...]

    def save(self, request: HttpRequest, form: Form) -> None:
        preferences.save_choices(request, {"deck": form.cleaned_data["deck"]})
        # A button without rules, such as a lesson's, leaves the saved options as they are.
        if form["rules"].value():
            chosen = {name: form[name].value() for name in self.fields}
            kept = {name: value.strip().lower()[:12] for name, value in chosen.items() if value}
            preferences.save(request, {self.name: urlencode(kept)})

    def recall(self, request: HttpRequest) -> dict[str, str]:
        """The saved values, as the form's fields send them."""
        pairs = parse_qsl(preferences.read(request, self.name))
        chosen = {name: value for name, value in pairs if name in self.fields}
        return chosen if chosen.get("rules") in PRESETS else chosen | {"rules": "clasico"}


# The level and the number of seats come from the latest match: see level_suggestion.py.
PLAY = LastOptions(preferences.LAST_PLAY, ("rules", "partner", *OPTIONS))
INVITE = LastOptions(preferences.LAST_INVITE, ("rules", "seats", "clock", "public", *OPTIONS))

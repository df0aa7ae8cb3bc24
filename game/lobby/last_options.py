"""What a player last chose for a new match, so that the form starts from there next time."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest

from game.players import preferences
from game.rules import OPTIONS, PRESETS
from game.web.forms import Form


@dataclass(frozen=True, slots=True)
class Memory:
    name: str
    fields: tuple[str, ...]

    def keep(self, request: HttpRequest, form: Form) -> None:
        """For a form that was accepted. A bare button, such as a lesson's, chooses nothing."""
        if form["rules"].value():
            chosen = {name: form[name].value() for name in self.fields}
            kept = {name: value.strip().lower()[:12] for name, value in chosen.items() if value}
            preferences.save(request, {self.name: urlencode(kept)})

    def recall(self, request: HttpRequest) -> dict[str, str]:
        """As the form's fields write them."""
        pairs = parse_qsl(preferences.read(request, self.name))
        chosen = {name: value for name, value in pairs if name in self.fields}
        return chosen if chosen.get("rules") in PRESETS else chosen | {"rules": "clasico"}


# The level and the seats are those of the latest match: see suggestion.py.
PLAY = Memory(preferences.LAST_PLAY, ("rules", "partner", *OPTIONS))
INVITE = Memory(preferences.LAST_INVITE, ("rules", "seats", "clock", "public", *OPTIONS))

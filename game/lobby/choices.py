"""What a browser last chose for a new match, so that the form starts from there next time."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest, HttpResponse

from game.players.guests import keep_cookie
from game.rules import OPTIONS
from game.web.forms import Form


@dataclass(frozen=True, slots=True)
class Memory:
    cookie: str
    fields: tuple[str, ...]

    def keep(self, form: Form, response: HttpResponse) -> None:
        """For a form that was accepted. A bare button, such as a lesson's, chooses nothing."""
        if form["rules"].value():
            chosen = {name: form[name].value() for name in self.fields}
            kept = {name: value.strip().lower()[:12] for name, value in chosen.items() if value}
            keep_cookie(response, self.cookie, urlencode(kept))

    def recall(self, request: HttpRequest) -> dict[str, str]:
        """As the form's fields write them."""
        pairs = parse_qsl(request.COOKIES.get(self.cookie, ""))
        return {name: value for name, value in pairs if name in self.fields}


# The level and the seats are those of the latest match: see suggestion.py.
PLAY = Memory("play", ("rules", "partner", *OPTIONS))
INVITE = Memory("invite", ("rules", "seats", "clock", "public", *OPTIONS))

"""Where a visitor is in a replay, and from which seat they look. All of it is in the address."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.http import HttpRequest

from game.players.identity import get_player_id
from game.players.preferences import Preferences, get_preferences
from game.web.forms import clean_or_400
from game.words.decks import DECKS
from game.words.events import Narrator

from .forms import ViewpointForm
from .frames import Frame
from .loaders import ReplaySource


@dataclass(frozen=True)
class Viewpoint:
    source: ReplaySource
    step: int
    seat: int
    #: Where the visitor sat, if they played.
    own_seat: int | None
    hands_open: bool
    #: The script has come from the step before, and will act this one out.
    is_animated: bool
    prefs: Preferences

    @cached_property
    def frame(self) -> Frame:
        return self.source.film[self.step]

    @cached_property
    def frames(self) -> list[Frame]:
        """This plays the whole record, so a single step must do without it."""
        return list(self.source.film)

    @property
    def last_step(self) -> int:
        return len(self.source.film) - 1

    @property
    def is_own_seat(self) -> bool:
        return self.seat == self.own_seat

    @cached_property
    def narrator(self) -> Narrator:
        return self.narrator_at(self.frame.state.ply)

    def narrator_at(self, ply: int) -> Narrator:
        """It says "you" only to the person who sat in the seat that is shown."""
        viewer = self.seat if self.is_own_seat else None
        narrator = Narrator(DECKS[self.prefs.deck], self.source.names, viewer)
        reader = self.source.occupants[self.seat].player
        return self.source.chronicle.narrator_at(narrator, ply, reader)

    def notes_at(self, frame: Frame) -> list[str]:
        """What happened to the seats there. A frame that closes a hand shares its ply."""
        is_last_of_its_ply = not frame.closing or frame.state.winner is not None
        notes = self.source.chronicle.notes_at(self.narrator_at(frame.state.ply), frame.state.ply)
        return notes if is_last_of_its_ply else []

    def sees_hand_of(self, seat: int) -> bool:
        return self.hands_open or seat == self.seat

    def viewpoint(self, seat: int | None = None, hands_open: bool | None = None) -> dict[str, int]:
        opened = self.hands_open if hands_open is None else hands_open
        return {"seat": self.seat if seat is None else seat} | ({"open": 1} if opened else {})

    def link(
        self, step: int | None = None, seat: int | None = None, hands_open: bool | None = None
    ) -> str:
        """This very position, but for what is given."""
        query = self.source.film.query(
            self.step if step is None else max(0, min(step, self.last_step))
        )
        return f"{self.source.path}?{urlencode(query | self.viewpoint(seat, hands_open))}"


def get_viewpoint(request: HttpRequest, source: ReplaySource) -> Viewpoint:
    """A number past either end means that end."""
    asked = clean_or_400(ViewpointForm(request.POST if request.method == "POST" else request.GET))
    film, own = source.film, source.seat_of(get_player_id(request))
    if asked["move"] is not None:
        step = film.step_of_move(asked["move"])
    elif asked["after"] is not None:
        step = film.step_after(asked["after"])
    else:
        step = asked["step"] or 0
    seat = asked["seat"]
    if seat is None or seat >= source.record.seats:
        people = (n for n, occupant in enumerate(source.occupants) if occupant.level is None)
        seat = next(people, 0) if own is None else own
    return Viewpoint(
        source=source,
        step=min(step, len(film) - 1),
        is_animated=asked["animate"],
        seat=seat,
        own_seat=own,
        hands_open=asked["open"] == "1",
        prefs=get_preferences(request),
    )

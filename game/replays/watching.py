"""Where a visitor is in a replay, and from which seat they look. All of it is in the address."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest

from game.players.decks import DECKS
from game.players.guests import guest_id
from game.players.preferences import Preferences, preferences_of
from game.tables.narration import Narrator
from game.tables.rendering import number_in

from .frames import Frame, frames_of
from .sources import Source


@dataclass(frozen=True, slots=True)
class Watching:
    source: Source
    frames: list[Frame]
    step: int
    seat: int
    #: Where the visitor sat, if they played.
    own_seat: int | None
    hands_open: bool
    prefs: Preferences

    @property
    def frame(self) -> Frame:
        return self.frames[self.step]

    @property
    def last_step(self) -> int:
        return len(self.frames) - 1

    @property
    def is_own_seat(self) -> bool:
        return self.seat == self.own_seat

    @property
    def narrator(self) -> Narrator:
        """It says "you" only to the person who sat in the seat that is shown."""
        viewer = self.seat if self.is_own_seat else None
        return Narrator(DECKS[self.prefs.deck], self.source.names, viewer)

    def sees_hand_of(self, seat: int) -> bool:
        return self.hands_open or seat == self.seat

    def viewpoint(self, seat: int | None = None, hands_open: bool | None = None) -> dict[str, int]:
        opened = self.hands_open if hands_open is None else hands_open
        return {"seat": self.seat if seat is None else seat} | ({"open": 1} if opened else {})

    def link(
        self, step: int | None = None, seat: int | None = None, hands_open: bool | None = None
    ) -> str:
        """This very position, but for what is given."""
        frame = self.frame if step is None else self.frames[max(0, min(step, self.last_step))]
        return f"{self.source.path}?{urlencode(frame.query | self.viewpoint(seat, hands_open))}"


def watching(request: HttpRequest, source: Source) -> Watching:
    """A number past either end means that end; anything else that makes no sense is ignored."""
    asked = request.POST if request.method == "POST" else request.GET
    frames, own = frames_of(source.record), source.seat_of(guest_id(request))
    if (move := number_in(asked, "move")) is not None:
        step = sum(frame.state.ply - frame.closing < move - 1 for frame in frames)
    elif (after := number_in(asked, "after")) is not None:
        step = sum(frame.state.ply < after for frame in frames)
    else:
        step = number_in(asked, "step") or 0
    seat = number_in(asked, "seat")
    if seat is None or seat >= source.record.seats:
        people = (n for n, sitter in enumerate(source.sitters) if sitter.level is None)
        seat = next(people, 0) if own is None else own
    return Watching(
        source=source,
        frames=frames,
        step=min(step, len(frames) - 1),
        seat=seat,
        own_seat=own,
        hands_open=asked.get("open") == "1",
        prefs=preferences_of(request.COOKIES),
    )

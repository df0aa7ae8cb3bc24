"""The step and the seat that a visitor is viewing in a replay. Both are kept in the URL."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict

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
    # The visitor's seat, if they played in the match.
    own_seat: int | None
    hands_open: bool
    # Whether the browser comes from the previous step and will animate this one.
    is_animated: bool
    prefs: Preferences

    @cached_property
    def frame(self) -> Frame:
        return self.source.replay[self.step]

    @cached_property
    def frames(self) -> list[Frame]:
        """All frames. This replays the whole record, so do not use it to render a single step."""
        return list(self.source.replay)

    @property
    def last_step(self) -> int:
        return len(self.source.replay) - 1

    @property
    def is_own_seat(self) -> bool:
        return self.seat == self.own_seat

    @cached_property
    def narrator(self) -> Narrator:
        return self.get_narrator(self.frame.state.ply)

    def get_narrator(self, ply: int) -> Narrator:
        """The narrator says "you" only if the visitor played in the seat that is shown."""
        viewer = self.seat if self.is_own_seat else None
        narrator = Narrator(DECKS[self.prefs.deck], self.source.names, viewer)
        reader = self.source.occupants[self.seat].player
        return self.source.match_log.get_narrator(narrator, ply, reader)

    def describe_notes(self, frame: Frame) -> list[str]:
        """Returns the seat events at a frame. Of two frames with one ply, the later gets them."""
        is_last_of_its_ply = not frame.closing or frame.state.winner is not None
        notes = self.source.match_log.describe_notes(
            self.get_narrator(frame.state.ply), frame.state.ply
        )
        return notes if is_last_of_its_ply else []

    def sees_hand_of(self, seat: int) -> bool:
        return self.hands_open or seat == self.seat

    def params(self, seat: int | None = None, hands_open: bool | None = None) -> dict[str, int]:
        opened = self.hands_open if hands_open is None else hands_open
        return {"seat": self.seat if seat is None else seat} | ({"open": 1} if opened else {})

    def link(
        self, step: int | None = None, seat: int | None = None, hands_open: bool | None = None
    ) -> str:
        """Returns the URL of this viewpoint, with the given values changed."""
        query = self.source.replay.query(
            self.step if step is None else max(0, min(step, self.last_step))
        )
        return f"{self.source.path}?{urlencode(query | self.params(seat, hands_open))}"


def get_viewpoint(
    request: HttpRequest, source: ReplaySource, query: QueryDict | None = None
) -> Viewpoint:
    """Reads the viewpoint from the request. A position out of range shows the nearest one."""
    if query is None:
        query = request.POST if request.method == "POST" else request.GET
    data = clean_or_400(ViewpointForm(query))
    replay, own = source.replay, source.seat_of(get_player_id(request))
    if data["move"] is not None:
        step = replay.step_of_move(data["move"])
    elif data["after"] is not None:
        step = replay.step_after(data["after"])
    else:
        step = data["step"] or 0
    seat = data["seat"]
    if seat is None or seat >= source.record.seats:
        people = (n for n, occupant in enumerate(source.occupants) if occupant.level is None)
        seat = next(people, 0) if own is None else own
    return Viewpoint(
        source=source,
        step=min(step, len(replay) - 1),
        is_animated=data["animate"],
        seat=seat,
        own_seat=own,
        hands_open=data["open"] == "1",
        prefs=get_preferences(request),
    )

"""A record as the positions that a replay steps through."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import NamedTuple

from game.rules import (
    ChicaWon,
    Claimed,
    Counted,
    Dealt,
    Event,
    Played,
    Record,
    RondaCaught,
    State,
    play,
    side_of,
    start,
)

# Any frame is at most this many moves from a state that is kept.
CHECKPOINT_MOVES = 10


@dataclass(frozen=True, slots=True)
class Frame:
    """`events` led here from the frame before, and `coming` is the move then made from here.

    A `closing` frame is the table as the last card of a hand left it. The engine never stops
    there: it goes straight on to the next deal.
    """

    state: State
    events: tuple[Event, ...]
    closing: bool = False
    coming: Played | Claimed | None = None

    @property
    def turn(self) -> int | None:
        return None if self.closing or self.state.winner is not None else self.state.turn

    @property
    def unclaimed(self) -> Played | None:
        """The play that led here, if it missed cards and no claim followed."""
        made = self.events[0] if self.events else None
        if not isinstance(made, Played) or isinstance(self.coming, Claimed):
            return None
        return made if made.play.missed else None

    @property
    def news(self) -> tuple[Event, ...]:
        """What has happened besides the move that led here."""
        return tuple(event for event in self.events if not isinstance(event, Played | Claimed))


class _FrameKey(NamedTuple):
    ply: int
    closing: bool


class Replay:
    """A record's frames. It is played through once, and then a frame costs a few moves."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._marks: list[_FrameKey] = []
        self._kept: list[tuple[int, Frame]] = []
        for step, frame in enumerate(self):
            self._marks.append(_FrameKey(frame.state.ply, frame.closing))
            if frame.state.ply % CHECKPOINT_MOVES == 0 and not frame.closing:
                self._kept.append((step, frame))

    def __len__(self) -> int:
        return len(self._marks)

    def __iter__(self) -> Iterator[Frame]:
        record = self.record
        return self._from(Frame(*start(record.rules, record.seats, record.dealer, record.seed)))

    def __getitem__(self, step: int) -> Frame:
        first, frame = self._kept[bisect_left(self._kept, step + 1, key=lambda kept: kept[0]) - 1]
        return next(islice(self._from(frame), step - first, None))

    def query(self, step: int) -> dict[str, int]:
        """A step's part of a link: a move is shown as it was about to be made."""
        ply, closing = self._marks[step]
        return {"after": ply} if closing else {"move": ply + 1}

    def step_of_move(self, number: int) -> int:
        return bisect_left(self._marks, number - 1, key=lambda mark: mark.ply - mark.closing)

    def step_after(self, number: int) -> int:
        return bisect_left(self._marks, number, key=lambda mark: mark.ply)

    def _from(self, frame: Frame) -> Iterator[Frame]:
        for ply in range(frame.state.ply, len(self.record.moves)):
            state, (played, *events) = play(frame.state, self.record.moves[ply])
            assert isinstance(played, Played | Claimed)
            yield replace(frame, coming=played)
            closes = list(takewhile(lambda e: not isinstance(e, Dealt), events))
            if isinstance(played, Played) and closes and not isinstance(closes[-1], RondaCaught):
                told = (played, *closes)
                yield Frame(_closing_state(frame.state, played, told), told, closing=True)
                frame = Frame(state, tuple(events[len(closes) :]))
            else:
                frame = Frame(state, (played, *events))
        if frame.events:
            yield frame


def _closing_state(before: State, played: Played, events: tuple[Event, ...]) -> State:
    """Only for show. It keeps the plays as they were, so that it still names the deal just over."""
    made, card = played.play, played.play.move.card
    piles = list(before.piles)
    piles[side_of(played.seat)] += (card, *made.takes) if made.takes else ()
    return replace(
        before,
        hands=tuple(tuple(held for held in hand if held != card) for hand in before.hands),
        mesa=made.mesa_after(before.mesa),
        last=None if made.takes else card,
        scores=[e.scores for e in events if isinstance(e, Played | RondaCaught | Counted)][-1],
        piles=(piles[0], piles[1]),
        chicas=(*before.chicas, *(e.chica for e in events if isinstance(e, ChicaWon))),
        ply=before.ply + 1,
    )

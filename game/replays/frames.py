"""Splits a record into frames, the positions that a replay steps through."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import NamedTuple

from game.rules import (
    ChicaWon,
    Claim,
    Claimed,
    Counted,
    Dealt,
    Event,
    Move,
    Played,
    Record,
    RondaCaught,
    State,
    play,
    side_of,
    start,
)

# A frame is cached every this many moves, so that any other frame is quick to compute.
CHECKPOINT_MOVES = 10


@dataclass(frozen=True, slots=True)
class Frame:
    """`events` led to this frame, and `coming` is the next move.

    A `closing` frame shows the table after the last card of a hand or chica. The engine has no such
    state, because it deals again at once.
    """

    state: State
    events: tuple[Event, ...]
    closing: bool = False
    next_move: Played | Claimed | None = None

    @property
    def turn(self) -> int | None:
        return None if self.closing or self.state.winner is not None else self.state.turn

    @property
    def unclaimed(self) -> Played | None:
        """The play that led here, if it missed cards and no claim followed."""
        made = self.events[0] if self.events else None
        if not isinstance(made, Played) or isinstance(self.next_move, Claimed):
            return None
        return made if made.play.missed else None

    @property
    def other_events(self) -> tuple[Event, ...]:
        """The events other than the move itself, such as a deal or a count."""
        return tuple(event for event in self.events if not isinstance(event, Played | Claimed))


class _FrameKey(NamedTuple):
    ply: int
    closing: bool


class Replay:
    """The sequence of a record's frames. A frame's index is called a step."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._keys: list[_FrameKey] = []
        self._checkpoints: list[tuple[int, Frame]] = []
        for step, frame in enumerate(self):
            self._keys.append(_FrameKey(frame.state.ply, frame.closing))
            if frame.state.ply % CHECKPOINT_MOVES == 0 and not frame.closing:
                self._checkpoints.append((step, frame))

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[Frame]:
        record = self.record
        return self._from(Frame(*start(record.rules, record.seats, record.dealer, record.seed)))

    def __getitem__(self, step: int) -> Frame:
        first, frame = self._checkpoints[
            bisect_left(self._checkpoints, step + 1, key=lambda kept: kept[0]) - 1
        ]
        return next(islice(self._from(frame), step - first, None))

    def query(self, step: int) -> dict[str, int]:
        """Returns the URL parameters of a step. `move=N` is the position before move N."""
        ply, closing = self._keys[step]
        return {"after": ply} if closing else {"move": ply + 1}

    def step_of_move(self, number: int) -> int:
        return bisect_left(self._keys, number - 1, key=lambda mark: mark.ply - mark.closing)

    def step_after(self, number: int) -> int:
        return bisect_left(self._keys, number, key=lambda mark: mark.ply)

    def _from(self, frame: Frame) -> Iterator[Frame]:
        for move in self.record.moves[frame.state.ply :]:
            following = frames_after(frame.state, move)
            played = following[0].events[0]
            assert isinstance(played, Played | Claimed)
            yield replace(frame, next_move=played)
            *closing, frame = following
            yield from closing
        if frame.events:
            yield frame


def frames_after(before: State, move: Move | Claim | str) -> list[Frame]:
    """Returns the frame after a move, preceded by a closing frame if it ends a hand or chica."""
    state, (played, *events) = play(before, move)
    closes = list(takewhile(lambda e: not isinstance(e, Dealt), events))
    if isinstance(played, Played) and closes and not isinstance(closes[-1], RondaCaught):
        told = (played, *closes)
        closing = Frame(_closing_state(before, played, told), told, closing=True)
        return [closing, Frame(state, tuple(events[len(closes) :]))]
    return [Frame(state, (played, *events))]


def _closing_state(before: State, played: Played, events: tuple[Event, ...]) -> State:
    """Returns a state for display only. It keeps `plays`, so the deal number stays the same."""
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

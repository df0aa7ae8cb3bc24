"""The stored state of a match and its latest events, so that a move need not replay the log."""

from collections.abc import Iterable

import msgspec

from game.rules import (
    ChicaWon,
    Claimed,
    Counted,
    Dealt,
    Event,
    FourOfAKind,
    Played,
    Record,
    RondaCalled,
    RondaCaught,
    State,
    replay,
)

# Raise it whenever State or an event changes: older snapshots are then rebuilt from the log.
LAYOUT = 2
# Enough for a full round of four seats and the plays that a slow connection missed.
RECENT_PLIES = 6


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """An event, and the ply that the match had reached. Exactly one of the rest is set."""

    ply: int
    played: Played | None = None
    dealt: Dealt | None = None
    rondacalled: RondaCalled | None = None
    fourofakind: FourOfAKind | None = None
    counted: Counted | None = None
    chicawon: ChicaWon | None = None
    claimed: Claimed | None = None
    rondacaught: RondaCaught | None = None

    @property
    def event(self) -> Event:
        of_a_deal = self.dealt or self.rondacalled or self.fourofakind
        of_a_move = self.played or self.claimed or self.rondacaught
        event = of_a_move or of_a_deal or self.counted or self.chicawon
        assert event is not None
        return event


def entries(ply: int, events: Iterable[Event]) -> tuple[Entry, ...]:
    return tuple(Entry(ply, **{type(e).__name__.lower(): e}) for e in events)  # type: ignore[arg-type]


class Snapshot(msgspec.Struct, frozen=True):
    """`caidas` and `limpias` count each seat's over the whole match."""

    state: State
    recent: tuple[Entry, ...] = ()
    caidas: tuple[int, ...] = (0, 0, 0, 0)
    limpias: tuple[int, ...] = (0, 0, 0, 0)
    layout: int = LAYOUT

    def after(self, state: State, events: tuple[Event, ...]) -> "Snapshot":
        kept = tuple(entry for entry in self.recent if entry.ply > state.ply - RECENT_PLIES)
        caidas, limpias = list(self.caidas), list(self.limpias)
        if isinstance(played := events[0], Played):
            caidas[played.seat] += played.play.caida
            limpias[played.seat] += played.play.limpia
        return Snapshot(state, kept + entries(state.ply, events), tuple(caidas), tuple(limpias))


def snapshots_of(record: Record) -> list[Snapshot]:
    """The snapshot at every ply of a record, from 0."""
    snapshots: list[Snapshot] = []
    for state, events in replay(record):
        snapshots.append((snapshots[-1] if snapshots else Snapshot(state)).after(state, events))
    return snapshots


_decoder = msgspec.json.Decoder(Snapshot)


def encode(snapshot: Snapshot) -> str:
    return msgspec.json.encode(snapshot).decode()


def decode(text: str, ply: int) -> Snapshot | None:
    """None unless the text is a snapshot of today's layout, taken at that ply."""
    try:
        snapshot = _decoder.decode(text)
    except msgspec.DecodeError:
        return None
    return snapshot if (snapshot.layout, snapshot.state.ply) == (LAYOUT, ply) else None

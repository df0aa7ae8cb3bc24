"""A cache of a match's state and latest events, so that a move need not replay the log."""

from collections.abc import Collection, Iterable, Mapping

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
from game.words.seat_events import StandInReason

from .seat_stats import SeatStats, get_move_stats, sum_stats

# Increase it when State or an event changes. Older snapshots are then rebuilt from the log.
LAYOUT = 3
# Enough for a full round of four seats and the plays that a slow connection missed.
RECENT_PLIES = 6


class RecentEvent(msgspec.Struct, frozen=True, omit_defaults=True):
    """An event and the match's ply after it. Exactly one of the event fields is set."""

    ply: int
    #: Why a bot made this move in a person's seat.
    proxy: StandInReason | None = None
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


def wrap_events(
    ply: int, events: Iterable[Event], proxy: StandInReason | None = None
) -> tuple[RecentEvent, ...]:
    return tuple(RecentEvent(ply, proxy, **{type(e).__name__.lower(): e}) for e in events)  # type: ignore[arg-type]


class Snapshot(msgspec.Struct, frozen=True):
    """`stats` is by seat, over the whole match."""

    state: State
    recent: tuple[RecentEvent, ...] = ()
    # Stored snapshots use the key "deeds".
    stats: tuple[SeatStats, ...] = msgspec.field(default=(SeatStats(),) * 4, name="deeds")
    layout: int = LAYOUT

    def after(
        self, state: State, events: tuple[Event, ...], proxy: StandInReason | None = None
    ) -> "Snapshot":
        """The snapshot after a move. A stand-in's move counts in nobody's statistics."""
        # By eye a turn may be two plies: a claim, and then a card.
        plies = RECENT_PLIES * (2 if state.rules.by_eye else 1)
        kept = tuple(entry for entry in self.recent if entry.ply > state.ply - plies)
        stats = list(self.stats)
        if isinstance(move := events[0], Played | Claimed) and not proxy:
            stats[move.seat] = sum_stats([stats[move.seat], get_move_stats(move)])
        return Snapshot(state, kept + wrap_events(state.ply, events, proxy), tuple(stats))


def build_snapshots(
    record: Record,
    stand_in_reasons: Mapping[int, StandInReason] | None = None,
    people: Collection[int] = (),
) -> list[Snapshot]:
    """The snapshot at every ply of a record, from 0. A bot in a seat of `people` is a stand-in."""
    snapshots: list[Snapshot] = []
    for state, events in replay(record):
        before = snapshots[-1] if snapshots else Snapshot(state)
        is_persons = bool(snapshots) and before.state.turn in people
        proxy = stand_in_reasons.get(before.state.ply) if stand_in_reasons and is_persons else None
        snapshots.append(before.after(state, events, proxy))
    return snapshots


_decoder = msgspec.json.Decoder(Snapshot)


def encode(snapshot: Snapshot) -> str:
    return msgspec.json.encode(snapshot).decode()


def decode(text: str, ply: int) -> Snapshot | None:
    """Returns None unless the text is a snapshot of the current layout, taken at that ply."""
    try:
        snapshot = _decoder.decode(text)
    except msgspec.DecodeError:
        return None
    return snapshot if (snapshot.layout, snapshot.state.ply) == (LAYOUT, ply) else None

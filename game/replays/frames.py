"""A record as the positions that a replay steps through."""

from dataclasses import dataclass, replace
from itertools import takewhile

from game.rules import ChicaWon, Counted, Event, Played, Record, State, replay, side_of


@dataclass(frozen=True, slots=True)
class Frame:
    """`events` led here from the frame before, and `coming` is the move then made from here.

    A `closing` frame is the table as the last card of a hand left it. The engine never stops
    there: it goes straight on to the next deal.
    """

    state: State
    events: tuple[Event, ...]
    closing: bool = False
    coming: Played | None = None

    @property
    def query(self) -> dict[str, int]:
        """Its part of a link: a move is shown as it was about to be made."""
        return {"after": self.state.ply} if self.closing else {"move": self.state.ply + 1}

    @property
    def turn(self) -> int | None:
        return None if self.closing or self.state.winner is not None else self.state.turn


def frames_of(record: Record) -> list[Frame]:
    frames: list[Frame] = []
    for state, events in replay(record):
        if isinstance(played := events[0], Played):
            frames[-1] = replace(frames[-1], coming=played)
            if ending := tuple(takewhile(lambda e: isinstance(e, Counted | ChicaWon), events[1:])):
                left = _left_by(frames[-1].state, played, ending)
                frames.append(Frame(left, (played, *ending), closing=True))
                events = events[1 + len(ending) :]
        if events:
            frames.append(Frame(state, events))
    return frames


def _left_by(before: State, played: Played, ending: tuple[Event, ...]) -> State:
    """Only for show. It keeps the plays as they were, so that it still names the deal just over."""
    play, card = played.play, played.play.move.card
    piles = list(before.piles)
    piles[side_of(played.seat)] += (card, *play.takes) if play.takes else ()
    return replace(
        before,
        hands=tuple(tuple(held for held in hand if held != card) for hand in before.hands),
        mesa=play.mesa_after(before.mesa),
        last=None if play.takes else card,
        scores=ending[0].scores if isinstance(ending[0], Counted) else played.scores,
        piles=(piles[0], piles[1]),
        chicas=(*before.chicas, *(e.chica for e in ending if isinstance(e, ChicaWon))),
        ply=before.ply + 1,
    )

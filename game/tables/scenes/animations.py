"""Turns the latest events into captions, and into animations for the page's script."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import msgspec

from game.rules import (
    Award,
    Card,
    ChicaWon,
    Claimed,
    Count,
    Counted,
    Dealt,
    Played,
    Ruleset,
    side_of,
)
from game.words.counts import award_sentence, count_aloud
from game.words.events import Narrator
from game.words.sayings import choose_bot_saying

from ..snapshots import RecentEvent


@dataclass(frozen=True, slots=True)
class CountSheet:
    event: Counted
    last_play: str
    leftover: str
    awards: tuple[tuple[Award, str], ...]
    set_aside: int
    called: range

    @property
    def count(self) -> Count:
        return self.event.count


@dataclass(frozen=True, slots=True)
class ChicaSheet:
    event: ChicaWon
    title: str
    cause: str
    how: str
    zapatero: str
    four: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Animation:
    """One event. `cues` is JSON for the script. A sheet is a dialog that the player must close."""

    key: str
    ply: int
    text: str
    cues: str
    count: CountSheet | None = None
    chica: ChicaSheet | None = None
    is_last_sheet: bool = False


def build_captions(recent: Sequence[RecentEvent], narrator: Narrator) -> list[str]:
    """One line for each turn since the viewer's last play, or since the hand began."""
    start = find_last_play(recent, narrator.viewer)
    for index, entry in enumerate(recent):
        if entry.dealt and entry.dealt.deal_number == 1:
            start = max(start, index)
    # A claim shares a line with the card that follows it, so that it stays visible.
    turns = groupby(recent[start:], lambda entry: entry.ply + bool(entry.claimed))
    steps = [list(step) for _, step in turns]
    if len(steps) > 1 and narrator.viewer is not None:
        # Move rondas to the last line, the only one that is always visible, to explain their
        # points.
        rondas = [entry for step in steps[:-1] for entry in step if entry.rondacalled]
        steps = [[entry for entry in step if not entry.rondacalled] for step in steps[:-1]] + [
            rondas + steps[-1]
        ]
    return [
        " ".join(narrator.tell(entry.event, entry.proxy).text for entry in step)
        for step in steps
        if step
    ]


def find_last_play(recent: Sequence[RecentEvent], seat: int | None) -> int:
    """The index of that seat's latest play, or 0 if it has none among the recent events."""
    plays = (i for i, entry in enumerate(recent) if entry.played and entry.played.seat == seat)
    return max(plays, default=0)


def build_animations(
    recent: Sequence[RecentEvent], since: int, narrator: Narrator, rules: Ruleset, bots: set[int]
) -> list[Animation]:
    """The animations for the events after ply `since`. The seats in `bots` may add a saying."""
    animations = []
    for index, entry in enumerate(recent):
        if entry.ply <= since:
            continue
        event, narration = entry.event, narrator.tell(entry.event, entry.proxy)
        cues: dict[str, Any] = {"kind": type(event).__name__, "ply": entry.ply}
        cues |= {
            "toasts": narration.toasts,
            "banter": choose_bot_saying(event, entry.ply, rules, bots),
        }
        if isinstance(event, Played):
            cues |= _play_cues(event) | ({} if rules.by_eye else {"piles": event.piles})
        elif isinstance(event, Claimed):
            cues |= {"seat": event.seat, "side": side_of(event.seat), "cards": event.cards}
        elif isinstance(event, Dealt):
            cues |= {"dealer": event.dealer, "opensHand": event.deal_number == 1}
        if scores := getattr(event, "scores", None):
            cues |= {"scores": scores, "score": narrator.score(scores)}
        count = chica = None
        if isinstance(event, Counted):
            count = _build_count_sheet(event, recent[:index], narrator)
        elif isinstance(event, ChicaWon) and not event.ends_match:
            chica = build_chica_sheet(event, recent[:index], narrator)
        key = f"{entry.ply}-{sum(earlier.ply == entry.ply for earlier in recent[:index])}"
        json = msgspec.json.encode(cues).decode()
        more = any(_has_sheet(later) for later in recent[index + 1 :])
        animations.append(Animation(key, entry.ply, narration.text, json, count, chica, not more))
    return animations


def _has_sheet(entry: RecentEvent) -> bool:
    return bool(entry.counted or (entry.chicawon and not entry.chicawon.ends_match))


def build_chica_sheet(
    event: ChicaWon, before: Sequence[RecentEvent], narrator: Narrator
) -> ChicaSheet:
    """`before` ends with the play, count or deal that decided the chica."""
    cause = before[-1]
    return ChicaSheet(
        event=event,
        title=narrator.winners(event.chica.winner),
        cause="" if cause.counted else _describe_last_event(before, narrator),
        how=narrator.how_won(event.chica),
        zapatero=narrator.zapatero(event),
        four=cause.fourofakind.cards if cause.fourofakind else (),
    )


def _describe_last_event(entries: Sequence[RecentEvent], narrator: Narrator) -> str:
    """A caída en ronda is described together with the play that made it."""
    told = entries[-2:] if entries[-1].rondacaught else entries[-1:]
    return " ".join(narrator.tell(entry.event, entry.proxy).text for entry in told)


def _build_count_sheet(
    event: Counted, before: Sequence[RecentEvent], narrator: Narrator
) -> CountSheet:
    awards = tuple((award, award_sentence(award, event.count)) for award in event.count.awards)
    last = _describe_last_event(before, narrator)
    return CountSheet(event, last, narrator.leftover(event), awards, *count_aloud(event.count))


def _play_cues(event: Played) -> dict[str, Any]:
    play = event.play
    return {
        "seat": event.seat,
        "side": side_of(event.seat),
        "card": play.move.card,
        "targets": play.move.targets,
        "run": play.run,
        "caida": play.caida,
        "limpia": play.limpia,
        "points": play.points,
    }

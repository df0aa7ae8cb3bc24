"""New tables, and the beginning of their matches."""

from collections.abc import Sequence
from secrets import randbelow
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language, gettext_noop

from game.notifications import services
from game.players.identity import hold
from game.players.throttling import Limit
from game.rules import Record, Ruleset, new_seed

from ..kinds import KINDS
from ..models import LoggedMove, Match, Seat, Status
from ..participants import Sitter
from ..snapshots import snapshots_of
from ..table import Table
from ..timing import STAND_IN_LEVEL
from .locking import Draft

STAND_IN = Sitter(level=STAND_IN_LEVEL)
NEW_TABLES = Limit("tables", per_guest=60, per_address=1000, seconds=600)


def fresh_record(rules: Ruleset, size: int) -> Record:
    """A secret seed, and a first dealer drawn by lot."""
    return Record(rules, size, randbelow(size), new_seed())


@transaction.atomic
def open_table(
    kind: str, record: Record, sitters: Sequence[Sitter], *, wait: bool = False, **fields: Any
) -> Match:
    """Seats people and bots and, unless it is to `wait`, plays on from the record's last move.

    Other `fields` are those of Match. Four of a kind can finish the match before this returns.
    """
    hold(*(sitter.player for sitter in sitters if sitter.player))
    match = Match.objects.create(
        kind=kind,
        rules=record.rules.options(),
        size=record.seats,
        first_dealer=record.dealer,
        seed=record.seed,
        language=get_language() or "",
        **fields,
    )
    # At a live table, people are away until their page opens.
    away = timezone.now() if KINDS[kind].live else None
    seats = Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            player_id=sitter.player,
            name=sitter.name,
            portrait=sitter.portrait,
            level=sitter.level,
            away_since=away if sitter.player else None,
        )
        for number, sitter in enumerate(sitters)
    )
    if not wait:
        LoggedMove.objects.bulk_create(
            LoggedMove(match=match, ply=ply, text=move) for ply, move in enumerate(record.moves)
        )
        match.ply = len(record.moves)
        begin(Draft(match, seats, None))
    return match


def begin(draft: Draft, *fields: str) -> Table:
    draft.match.status = Status.PLAYING
    return draft.advance(snapshots_of(draft.match.record())[-1], "status", *fields)


def begin_if_ready(draft: Draft) -> Table:
    """Saves a waiting room. One that is `starting` begins once everyone is there, and looking."""
    match = draft.match
    if not (match.starting and all(sitter.is_ready for sitter in draft.table().sitters)):
        return draft.save()
    services.withdraw(topic_of(match))
    # Who came and went before the match is no part of its story.
    draft.change(notes=[])
    return begin(draft)


def call_the_missing(draft: Draft) -> None:
    """Tells those for whom a starting table waits, if they are anywhere on the site."""
    missing = (s.player for s in draft.table().sitters if s.player and not s.is_ready)
    text, label = gettext_noop("Your table is ready, and waits for you."), gettext_noop("Play")
    services.notify(missing, topic_of(draft.match), text, label, draft.match.get_absolute_url())


def topic_of(match: Match) -> str:
    """Of the notices that call people to a waiting room. They go when it begins or closes."""
    return f"table:{match.code}"

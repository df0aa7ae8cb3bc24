"""New tables, and rematches."""

import secrets
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.guests import hold
from game.players.limits import Limit
from game.rules import Record, Ruleset, new_seed
from game.web.refusals import Refusal

from ..kinds import KINDS
from ..models import LoggedMove, Match, Seat, Status
from ..snapshots import snapshots_of
from ..table import Sitter, Table
from ..timing import STAND_IN_LEVEL
from .editing import Draft, editing

STAND_IN = Sitter(level=STAND_IN_LEVEL)
NEW_TABLES = Limit("tables", per_guest=60, per_address=1000, seconds=600)


def fresh_record(rules: Ruleset, size: int) -> Record:
    """A secret seed, and a first dealer drawn by lot."""
    return Record(rules, size, secrets.randbelow(size), new_seed())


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


def rematch(code: str, guest: UUID) -> str:
    """The code of the next match of the series. The first to ask opens it, for everyone."""
    with editing(_latest_finished(code, guest)) as draft:
        match, seat = draft.match, draft.seat_of(guest)
        if match.status != Status.FINISHED or not KINDS[match.kind].rematch:
            raise Refusal(_("This match cannot be played again now."), 409)
        # The next table may since have been closed by the last person to leave it.
        if not Match.objects.filter(code=match.rematch_code).exists():
            live = KINDS[match.kind].live
            match.rematch_code = open_table(
                match.kind,
                fresh_record(match.ruleset, match.size),
                [STAND_IN if each.is_free else each for each in draft.table().sitters],
                wait=live,
                host=seat.number if live else None,
                clock=match.clock,
                public=match.public,
                tally=list(draft.table().series_score),
            ).code
            draft.save("rematch_code")
        return match.rematch_code


def _latest_finished(code: str, guest: UUID) -> str:
    """From an old page of a series, the last of its matches that this player has played out."""
    played = Match.objects.filter(status=Status.FINISHED, seats__player=guest)
    following = dict(played.values_list("code", "rematch_code"))
    while following.get(code) in following:
        code = following[code]
    return code

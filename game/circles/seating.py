"""Whoever comes to a circle's table is seated with the others, or opens the next table."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from game.daily.models import Circle, Member
from game.lobby.listings import Listing, build_listings
from game.notifications.models import NoticeType
from game.notifications.services import notify
from game.players.locking import lock_players
from game.tables.models import Match, Status
from game.tables.participants import Occupant
from game.tables.services import creation, presence, seating
from game.tables.table import read_table
from game.web.exceptions import Refusal
from game.web.links import url

from .kinds import CircleTable
from .models import Custom, Sitting
from .services import memberships

# Someone who has been away for longer has gone home, and is not just sending the link.
GONE_HOME_AFTER = timedelta(minutes=10)
# A match that everyone has left is offered to its players for this long.
BREAK = timedelta(days=1)
SHOWN = 8


def tables_of(circle: Circle) -> list[Listing]:
    """Those that somebody is at, or has only just stepped away from."""
    return build_listings(_in_use(circle)[:SHOWN])


def _in_use(circle: Circle) -> QuerySet[Match]:
    moment = timezone.now() - GONE_HOME_AFTER
    people = Q(seats__player__isnull=False, seats__gave_up=False)
    going = ~Q(status=Status.FINISHED) & (
        Q(seats__away_since=None) | Q(seats__away_since__gt=moment)
    )
    talking_it_over = Q(finished_at__gt=moment, rematch_code="", seats__away_since=None)
    used = Match.objects.filter(people & (going | talking_it_over), sitting__circle=circle)
    return Match.objects.filter(pk__in=used.values("pk")).order_by("pk")


def own_table(tables: list[Listing], player_id: UUID) -> Listing | None:
    going = (each for each in tables if each.table.status != Status.FINISHED)
    return next((each for each in going if each.seat_of(player_id) is not None), None)


def company_of(tables: list[Listing], player_id: UUID) -> Listing | None:
    """The table that they have just played at, while the others are there and no room is open."""
    if any(each.table.status == Status.WAITING and each.free_seats for each in tables):
        return None
    theirs = (each for each in tables if each.table.seat_of(player_id) is not None)
    return next(
        (e for e in theirs if any(s.is_here and s.player != player_id for s in e.table.occupants)),
        None,
    )


def paused_table(circle: Circle, player_id: UUID) -> Listing | None:
    """For someone with no `own_table`: their match that everyone has left half played."""
    theirs = Match.objects.filter(
        sitting__circle=circle,
        status=Status.PLAYING,
        updated_at__gt=timezone.now() - BREAK,
        seats__player=player_id,
        seats__gave_up=False,
    )
    return next(iter(build_listings(theirs.order_by("-pk")[:1])), None)


@transaction.atomic
def sit(member: Member) -> str:
    """Returns the code of their table."""
    circle, player = member.circle, member.player
    lock_players(player.id)
    # Those who come at once queue here, and so sit at one table.
    custom = Custom.objects.select_for_update().get_or_create(circle=circle)[0]
    if own := own_table(tables_of(circle), player.id):
        return own.table.code
    rooms = Match.objects.filter(sitting__circle=circle, status=Status.WAITING).order_by("pk")
    for code in list(rooms.values_list("code", flat=True)):
        seating.free_seats_left_before(code, timezone.now() - GONE_HOME_AFTER)
        with suppress(Refusal):
            return seating.join(code, player, member.name).code
    match = creation.open_table(
        CircleTable.key,
        creation.new_record(custom.ruleset, custom.size),
        [Occupant.from_player(player, member.name), *[Occupant()] * (custom.size - 1)],
        wait=True,
        host=0,
        clock=custom.clock,
    )
    Sitting.objects.create(match=match, circle=circle)
    presence.page_seen(read_table(match), player.id)
    going = (each.table for each in tables_of(circle) if each.table.status != Status.FINISHED)
    seated = {occupant.player for table in going for occupant in table.occupants}
    others = memberships().filter(circle=circle).values_list("player", flat=True)
    notify(
        (other for other in others if other not in seated),
        match.notice_topic,
        NoticeType.CIRCLE_TABLE_OPENED,
        url("circle-table", circle.code),
        values={"name": member.name, "circle": circle.name},
        about=player.id,
    )
    return match.code

"""Seats a member in the circle's waiting room, or opens a new one."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from game.lobby.listings import Listing, build_listings
from game.notifications.models import NoticeType
from game.notifications.services import notify, withdraw_notices
from game.players.locking import lock_players
from game.tables.models import Match, Presence, Seat, Status
from game.tables.participants import Occupant
from game.tables.services import creation, presence, seating
from game.tables.table import read_table
from game.web.exceptions import Refusal

from .kinds import CircleKind
from .models import Circle, CircleMatch, Member
from .services import NoSuchCircle, lock_circle

# Until then, someone who is away may only be sending the link, and keeps their seat.
GONE_HOME_AFTER = timedelta(minutes=10)
# A match that everyone has left is offered to its players for this long.
PAUSED_FOR = timedelta(days=1)
SHOWN = 8


def open_tables(circle: Circle) -> list[Listing]:
    """The tables that have someone present, or away for only a short time."""
    return build_listings(_in_use(circle)[:SHOWN])


def _in_use(circle: Circle) -> QuerySet[Match]:
    moment = timezone.now() - GONE_HOME_AFTER
    people = Q(seats__player__isnull=False, seats__gave_up=False)
    going = ~Q(status=Status.FINISHED) & (
        Q(seats__away_since=None) | Q(seats__away_since__gt=moment)
    )
    just_finished = Q(finished_at__gt=moment, rematch_code="", seats__away_since=None)
    used = Match.objects.filter(people & (going | just_finished), pk__in=_recent([circle], moment))
    return Match.objects.filter(pk__in=used.values("pk")).order_by("pk")


def _recent(circles: Sequence[Circle], since: datetime) -> QuerySet[CircleMatch, Any]:
    """The ids of the circles' matches that had not ended by then."""
    theirs = CircleMatch.objects.filter(circle__in=circles).values("pk")
    return theirs.filter(finished_at=None).union(theirs.filter(finished_at__gt=since))


def circles_with_people(player_id: UUID) -> list[tuple[Circle, list[str]]]:
    """The player's circles, each with the names of the others who are at its tables now.

    Those with people come first, and then those that played most recently.
    """
    own = Member.objects.active().filter(player=player_id).values("circle")
    matches = CircleMatch.objects.filter(circle=OuterRef("pk")).order_by("-pk").values("pk")
    latest = Coalesce(Subquery(matches[:1]), 0, output_field=IntegerField())
    circles = list(
        Circle.objects.filter(pk__in=own).alias(latest=latest).order_by("-latest", "-pk")
    )
    since = timezone.now() - PAUSED_FOR
    present = Seat.objects.filter(
        Exists(Presence.objects.filter(match=OuterRef("match"), player_id=OuterRef("player"))),
        match__in=_recent(circles, since),
        match__updated_at__gt=since,
        away_since=None,
        gave_up=False,
    ).exclude(player=player_id)
    names: dict[int, dict[str, None]] = defaultdict(dict)
    for circle_id, name in present.order_by("pk").values_list(
        "match__circle_match__circle", "name"
    ):
        names[circle_id][name] = None
    return sorted(((each, list(names[each.pk])) for each in circles), key=lambda pair: not pair[1])


def own_table(tables: list[Listing], player_id: UUID) -> Listing | None:
    going = (each for each in tables if each.table.status != Status.FINISHED)
    return next((each for each in going if each.seat_of(player_id) is not None), None)


def just_finished_table(tables: list[Listing], player_id: UUID) -> Listing | None:
    """Their finished table, if others are still there and no waiting room has a free seat."""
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
        circle_match__circle=circle,
        circle_match__finished_at=None,
        status=Status.PLAYING,
        updated_at__gt=timezone.now() - PAUSED_FOR,
        seats__player=player_id,
        seats__gave_up=False,
    )
    return next(iter(build_listings(theirs.order_by("-pk")[:1])), None)


def sit(member: Member) -> str:
    """Returns the code of their table."""
    while not (code := _try_to_sit(member)):
        pass
    withdraw_notices(member.circle.reminder_topic, [member.player_id])
    return code


@transaction.atomic
def _try_to_sit(member: Member) -> str:
    """Returns "" if another member has just opened a room.

    Joining that room here would lock a match after the circle, which can deadlock.
    """
    lock_players(member.player_id)
    circle, player = member.circle, member.player
    if own := own_table(open_tables(circle), player.id):
        return own.table.code
    rooms = Match.objects.filter(circle_match__circle=circle, status=Status.WAITING).order_by("pk")
    tried = list(rooms.values_list("code", flat=True))
    for code in tried:
        seating.free_seats_left_before(code, timezone.now() - GONE_HOME_AFTER)
        with suppress(Refusal):
            return seating.join(code, player, member.name).code
    with lock_circle(circle) as current:
        if current.get_member(player.id) is None:
            raise NoSuchCircle
        return "" if rooms.exclude(code__in=tried).exists() else _open_room(member, current)


def _open_room(member: Member, circle: Circle) -> str:
    player, settings = member.player, circle.get_settings()
    match = creation.open_table(
        CircleKind.key,
        creation.new_record(settings.ruleset, settings.size),
        [Occupant.from_player(player, member.name), *[Occupant()] * (settings.size - 1)],
        wait=True,
        host=0,
        clock=settings.clock,
    )
    CircleMatch.objects.create(match=match, circle=circle)
    presence.page_seen(read_table(match), player.id)
    notify_absent_members(
        circle, match.notice_topic, NoticeType.CIRCLE_TABLE_OPENED, member.name, about=player.id
    )
    return match.code


def notify_absent_members(
    circle: Circle, topic: str, type: NoticeType, name: str = "", **options: Any
) -> None:
    """Notifies the members who are at none of the circle's tables. `options` are for `notify`."""
    going = (each.table for each in open_tables(circle) if each.table.status != Status.FINISHED)
    seated = {occupant.player for table in going for occupant in table.occupants}
    members = dict(circle.members.active().values_list("player", "muted"))
    notify(
        (player_id for player_id in members if player_id not in seated),
        topic,
        type,
        circle.get_table_url(),
        values={"name": name, "circle": circle.name},
        muted=[player_id for player_id, is_muted in members.items() if is_muted],
        **options,
    )

"""A seek's life: asking, staying on the site, and stopping."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.jobs.alarms import Alarm
from game.players import permissions
from game.players.locking import lock_players
from game.players.models import Player
from game.ratings.models import Rating
from game.tables.kinds import get_kind_keys
from game.tables.models import Match, Seat, Status
from game.web.exceptions import Refusal

from . import notifications
from .models import Seek

ALARM = Alarm()
# The waiting page asks every 3 seconds, and any other every 8.
LOOKING = timedelta(seconds=7)
LIFE = timedelta(seconds=25)
# Time to go to a chat app, and send a partner the link.
PARTY_LIFE = timedelta(minutes=15)
BOTS_AFTER = timedelta(seconds=20)
LEAVING_COUNTS_FOR = timedelta(days=1)
FIRST_DELAY, LONGEST_DELAY = timedelta(seconds=30), timedelta(minutes=10)


def open_seeks() -> QuerySet[Seek]:
    return Seek.objects.filter(match=None, alive_until__gt=timezone.now())


def others_looking(player_id: UUID, party: str = "") -> QuerySet[Seek]:
    """Never one's own partner."""
    others = open_seeks().exclude(player=player_id).filter(player__barred=False)
    return others.exclude(party=party) if party else others


def table_of(player_id: UUID) -> Match | None:
    """The match with strangers that they are in."""
    own = _among_strangers().filter(player=player_id, gave_up=False, match__status=Status.PLAYING)
    seat = own.select_related("match").first()
    return seat.match if seat else None


def table_to_show(player_id: UUID, own: Seek | None) -> Match | None:
    """Also, once, a table that ended before they saw it, as four of a kind can end one."""
    now = timezone.now()
    if own and own.match and own.alive_until > now:
        Seek.objects.filter(player=player_id, match=own.match).update(alive_until=now)
        return own.match
    return table_of(player_id)


def people_playing() -> int:
    playing = _among_strangers().filter(match__status=Status.PLAYING, gave_up=False)
    return playing.filter(player__isnull=False, away_since=None).count()


def _among_strangers() -> QuerySet[Seat]:
    return Seat.objects.filter(match__kind__in=get_kind_keys(lambda kind: kind.strangers))


def delay_for(player_id: UUID) -> timedelta:
    """The first match left in a day is forgiven. Each one after it doubles the wait."""
    lately = _among_strangers().filter(match__updated_at__gt=timezone.now() - LEAVING_COUNTS_FOR)
    never_came_back = Q(covered=True, match__status=Status.FINISHED)
    left: int = lately.filter(Q(gave_up=True) | never_came_back, player=player_id).count()
    return min(FIRST_DELAY * (1 << min(left - 2, 9)), LONGEST_DELAY) if left > 1 else timedelta()


@transaction.atomic
def seek(player: Player, name: str, seats: int, rated: bool, party: str = "") -> Match | None:
    """Replaces any seek of theirs. Returns instead the table that they have, if they have one."""
    lock_players(player.id)
    if table := table_of(player.id):
        return table
    permissions.admit(player, name)
    now, before = timezone.now(), Seek.objects.filter(player=player).first()
    if rated:
        Rating.objects.create_missing(player.id)
    if (
        before
        and before.is_open
        and (before.seats, before.rated, before.party) == (seats, rated, party)
    ):
        Seek.objects.filter(player=player).update(name=name)
        return None
    if before and before.party != party:
        notifications.partner_has_gone(_left_alone_by(before))
    Seek(
        player=player,
        name=name,
        seats=seats,
        rated=rated,
        party=party,
        rating=Rating.objects.for_player(player.id)[seats].rating,
        since=now + delay_for(player.id),
        alive_until=now + LIFE,
        looking_until=now + LOOKING,
    ).save(force_insert=before is None)
    if before:
        notifications.withdraw(player.id)
    notifications.still_looking(player.id)
    transaction.on_commit(ALARM.ring_at, robust=True)
    return None


@transaction.atomic
def join_party(player: Player, name: str, party: str) -> Match | None:
    lock_players(player.id)
    # Two who answer one link queue here.
    list(Seek.objects.filter(party=party).order_by("pk").select_for_update())
    friend = partner_in(party, player.id)
    if table := seek(player, name, 4, friend.rated, party):
        return table
    notifications.partner_has_come(friend)
    return None


def partner_in(party: str, player_id: UUID) -> Seek:
    """The one who waits for a partner at that link."""
    others = list(_pairs_seeks().filter(party=party).exclude(player=player_id))
    if len(others) != 1:
        raise Refusal(_("Nobody is waiting for a partner at this link. Ask for a new one."), 404)
    return others[0]


def _pairs_seeks() -> QuerySet[Seek]:
    """Open, or lapsed so lately that their page can wake them."""
    recent = Seek.objects.filter(match=None, alive_until__gt=timezone.now() - PARTY_LIFE)
    return recent.exclude(party="")


def _left_alone_by(own: Seek) -> list[UUID]:
    """Their partner, if that one is waiting and has not found another."""
    others = _pairs_seeks().filter(party=own.party).exclude(pk=own.pk)
    waiting = list(others.values_list("pk", flat=True)) if own.party else []
    return waiting if len(waiting) == 1 else []


def partners_of(own: Seek) -> QuerySet[Seek]:
    """The latest first. There are two if someone has replaced one who went."""
    others = Seek.objects.filter(party=own.party).exclude(pk=own.pk).exclude(party="")
    return others.order_by("-alive_until")


def lasting_party(last: Seek) -> str:
    """That of a pair who have played, unless one has moved on, or has blocked the other."""
    others = list(partners_of(last).values_list("pk", flat=True))
    return (
        last.party if len(others) == 1 and others[0] not in permissions.kept_from(last.pk) else ""
    )


def keep_alive(player_id: UUID, looking: bool) -> bool:
    """False if there is no seek to keep. Only its own page wakes a pair's that has lapsed."""
    now = timezone.now()
    times = {"alive_until": now + LIFE, "looking_until": now + LOOKING * looking}
    if open_seeks().filter(player=player_id).update(**times):
        return True
    with transaction.atomic():
        if looking and _pairs_seeks().filter(player=player_id).update(**times):
            notifications.still_looking(player_id)
            return True
    return False


def accept_bots(player_id: UUID) -> None:
    waited = open_seeks().filter(player=player_id, seats=4, since__lt=timezone.now() - BOTS_AFTER)
    if not waited.update(with_bots=True):
        raise Refusal(_("Give people a little longer to come."), 409)
    ALARM.ring_at()


@transaction.atomic
def stop(player_id: UUID) -> None:
    own = Seek.objects.filter(player=player_id, match=None)
    if before := own.first():
        # Well in the past: a poll that read the clock earlier may be waiting to renew the seek.
        own.update(alive_until=timezone.now() - PARTY_LIFE, party="", call=None)
        notifications.partner_has_gone(_left_alone_by(before))
    notifications.withdraw(player_id)

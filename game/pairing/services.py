"""Starting a seek, keeping it alive and stopping it."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.jobs.alarms import Alarm
from game.notifications.models import NoticeType
from game.notifications.services import notify, withdraw_notices
from game.players import permissions
from game.players.locking import lock_players
from game.players.models import Player
from game.ratings.models import Rating
from game.tables.kinds import get_kind_keys
from game.tables.models import Match, Seat, Status
from game.tables.participants import Occupant
from game.tables.services.blocks import check_blocks
from game.web.exceptions import Refusal
from game.web.links import url

from .kinds import Paired
from .models import PARTY_TTL, Seek
from .notifications import PARTNER_TOPIC, notify_seeker, notify_seeking, withdraw_seek_notices

ALARM = Alarm()
# The waiting page polls every 3 seconds, and other pages every 8.
LOOKING_TTL = timedelta(seconds=7)
SEEK_TTL = timedelta(seconds=25)
BOTS_AFTER = timedelta(seconds=20)
LEAVING_COUNTS_FOR = timedelta(days=1)
FIRST_DELAY, LONGEST_DELAY = timedelta(seconds=30), timedelta(minutes=10)


def others_looking(player_id: UUID, party: str = "") -> QuerySet[Seek]:
    """The open seeks of everyone but this player and their partner."""
    others = Seek.objects.open().exclude(player=player_id).filter(player__barred=False)
    return others.exclude(party=party) if party else others


def get_current_match(player_id: UUID) -> Match | None:
    """The match with strangers that the player is playing now."""
    own = _seats_with_strangers().filter(
        player=player_id, gave_up=False, match__status=Status.PLAYING
    )
    seat = own.select_related("match").first()
    return seat.match if seat else None


def get_match_to_show(player_id: UUID, own: Seek | None) -> Match | None:
    """Also returns, once, a match that ended before the player saw it, as by four of a kind."""
    now = timezone.now()
    if own and own.match and own.alive_until > now:
        Seek.objects.filter(player=player_id, match=own.match).update(alive_until=now)
        return own.match
    return get_current_match(player_id)


def count_people_playing() -> int:
    playing = _seats_with_strangers().filter(match__status=Status.PLAYING, gave_up=False)
    return playing.filter(player__isnull=False, away_since=None).count()


def _seats_with_strangers() -> QuerySet[Seat]:
    return Seat.objects.filter(match__kind__in=get_kind_keys(lambda kind: kind.strangers))


def get_leaver_delay(player_id: UUID) -> timedelta:
    """No delay for the first match left in a day. It doubles with each further one."""
    lately = _seats_with_strangers().filter(
        match__updated_at__gt=timezone.now() - LEAVING_COUNTS_FOR
    )
    never_came_back = Q(covered=True, match__status=Status.FINISHED)
    left: int = lately.filter(Q(gave_up=True) | never_came_back, player=player_id).count()
    return min(FIRST_DELAY * (1 << min(left - 2, 9)), LONGEST_DELAY) if left > 1 else timedelta()


@transaction.atomic
def seek(player: Player, name: str, seats: int, rated: bool, party: str = "") -> Match | None:
    """Starts or replaces the player's seek. If the player is in a match, returns that instead."""
    lock_players(player.id)
    if table := get_current_match(player.id):
        return table
    permissions.admit(player, name)
    now, before = timezone.now(), Seek.objects.filter(player=player).first()
    if rated:
        Rating.objects.create_missing(player.id)
    terms = (seats, rated, party)
    if before and before.is_open and (before.seats, before.rated, before.party) == terms:
        Seek.objects.filter(player=player).update(name=name)
        return None
    if before and before.party != party:
        _leave_partner(before)
    Seek(
        player=player,
        name=name,
        seats=seats,
        rated=rated,
        party=party,
        rating=Rating.objects.for_player(player.id)[seats].rating,
        since=now + get_leaver_delay(player.id),
        alive_until=now + SEEK_TTL,
        looking_until=now + LOOKING_TTL,
    ).save(force_insert=before is None)
    if before:
        withdraw_seek_notices(player.id)
    notify_seeking(player.id)
    transaction.on_commit(ALARM.ring_at, robust=True)
    return None


@transaction.atomic
def join_party(player: Player, name: str, party: str) -> Match | None:
    lock_players(player.id)
    # Lock the party, in case two people open the same link at once.
    list(Seek.objects.filter(party=party).order_by("pk").select_for_update())
    friend = get_waiting_partner(party, player.id)
    check_blocks(Paired.key, [Occupant(friend.pk)], {player.id})
    if table := seek(player, name, 4, friend.rated, party):
        return table
    Seek.objects.filter(pk=friend.pk).update(partner_left=False, stopped=not friend.is_open)
    withdraw_notices(PARTNER_TOPIC, [friend.pk])
    if not friend.is_open:
        notify_seeker(friend.pk, NoticeType.PARTNER_WAITING)
    return None


def get_waiting_partner(party: str, player_id: UUID) -> Seek:
    """The seek of the player who sent this partner link."""
    others = list(Seek.objects.resumable_pairs().filter(party=party).exclude(player=player_id))
    if len(others) != 1:
        raise Refusal(_("Nobody is waiting for a partner at this link. Ask for a new one."), 404)
    return others[0]


def _leave_partner(seek: Seek) -> None:
    """Tells the partner, if that player is still waiting and has not found another."""
    waiting = list(Seek.objects.resumable_pairs().partners_of(seek).values_list("pk", flat=True))
    if len(waiting) == 1:
        Seek.objects.filter(pk__in=waiting).update(partner_left=True)
        notify(waiting, PARTNER_TOPIC, NoticeType.PARTNER_LEFT, url("seek"))


def get_party_to_keep(last: Seek) -> str:
    """The party for a pair's next match, or "" if one of them moved on or blocked the other."""
    others = list(Seek.objects.partners_of(last).values_list("pk", flat=True))
    is_together = len(others) == 1 and others[0] not in permissions.kept_from(last.pk)
    return last.party if is_together else ""


def keep_alive(player_id: UUID, looking: bool) -> bool:
    """False if the seek has ended. Only the waiting page can resume a pair's expired seek."""
    now = timezone.now()
    times = {
        "alive_until": now + SEEK_TTL,
        "looking_until": now + LOOKING_TTL * looking,
        "stopped": False,
    }
    if Seek.objects.open().filter(player=player_id).update(**times):
        return True
    with transaction.atomic():
        if looking and Seek.objects.resumable_pairs().filter(player=player_id).update(**times):
            notify_seeking(player_id)
            return True
    return False


@transaction.atomic
def notify_if_expired(player_id: UUID) -> None:
    """Only once, and not for a seek that the player stopped."""
    expired = Seek.objects.filter(match=None, stopped=False, alive_until__lte=timezone.now())
    if expired.filter(player=player_id).update(stopped=True):
        notify_seeker(player_id, NoticeType.SEEK_EXPIRED)


def dismiss_ended_seek(player_id: UUID) -> None:
    """The player knows that the seek has ended, and needs no more notices about it."""
    ended = Seek.objects.filter(player=player_id, alive_until__lte=timezone.now(), stopped=False)
    ended.update(stopped=True, partner_left=False)
    withdraw_seek_notices(player_id)


def accept_bots(player_id: UUID) -> None:
    waited = Seek.objects.open().filter(
        player=player_id, seats=4, since__lt=timezone.now() - BOTS_AFTER
    )
    if not waited.update(with_bots=True):
        raise Refusal(_("Give people a little longer to come."), 409)
    ALARM.ring_at()


@transaction.atomic
def stop(player_id: UUID) -> None:
    own = Seek.objects.filter(player=player_id, match=None)
    if before := own.first():
        # Far in the past, so that a poll that is waiting for this row cannot renew it.
        own.update(alive_until=timezone.now() - PARTY_TTL, party="", call=None)
        _leave_partner(before)
    dismiss_ended_seek(player_id)

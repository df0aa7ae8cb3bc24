"""Creating a circle and changing its members. Locks go: players, matches, and then circles."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.jobs.alarms import Alarm
from game.notifications.models import Notice
from game.notifications.services import delete_notices, withdraw_notices
from game.players.locking import lock_players
from game.players.models import Player
from game.web.exceptions import Refusal

from .models import Circle, CircleSettings, Member, new_circle_code

MAX_CIRCLES = 10
MAX_MEMBERS = 100
REMINDER_ALARM = Alarm()


class NoSuchCircle(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("There is no circle at this link. It may have changed: ask for it again."), 404
        )


@contextmanager
def lock_circle(circle: Circle) -> Iterator[Circle]:
    """Yields the circle as it is once the lock is held."""
    with transaction.atomic():
        if (current := Circle.objects.select_for_update().filter(pk=circle.pk).first()) is None:
            raise NoSuchCircle
        yield current


def require_maker(circle: Circle, player_id: UUID) -> None:
    if circle.maker_id != player_id:
        raise Refusal(_("Only the circle’s maker can do that."), 403)


@transaction.atomic
def create(player: Player, name: str, title: str) -> Circle:
    lock_players(player.id)
    circle = Circle.objects.create(name=title, maker=player, language=get_language() or "")
    join(circle, player, name)
    return circle


@transaction.atomic
def join(circle: Circle, player: Player, name: str) -> None:
    """For someone who is already a member, it only changes their name there."""
    # This lock also keeps two tabs from passing MAX_CIRCLES together.
    lock_players(player.id)
    with lock_circle(circle):
        if known := circle.members.filter(player=player).first():
            if known.removed:
                raise Refusal(_("You were removed from this circle. Ask for a new link."), 403)
            circle.members.filter(player=player).update(name=name)
            return
        if circle.members.active().count() >= MAX_MEMBERS:
            message = _("This circle is full: it can have up to %(limit)s members.")
            raise Refusal(message % {"limit": MAX_MEMBERS}, 409)
        if Member.objects.active().filter(player=player).count() >= MAX_CIRCLES:
            message = _("You can be in up to %(limit)s circles. Leave one first.")
            raise Refusal(message % {"limit": MAX_CIRCLES}, 409)
        Member.objects.create(circle=circle, player=player, name=name)
        withdraw_notices(circle.notice_topic, [player.id])


def leave(circle: Circle, player_id: UUID) -> None:
    """The oldest member takes over from a maker who leaves. The last to leave closes the circle."""
    with lock_circle(circle) as current:
        circle.members.active().filter(player=player_id).delete()
        _withdraw_table_notices(current, player_id)
        if (oldest := circle.members.active().first()) is None:
            withdraw_notices(current.notice_topic)
            current.delete()
        elif current.maker_id in (player_id, None):
            current.maker_id = oldest.player_id
            current.save(update_fields=["maker"])


def remove(circle: Circle, player_id: UUID, member_id: int | None) -> None:
    with lock_circle(circle) as current:
        require_maker(current, player_id)
        others = circle.members.active().exclude(player=player_id)
        if member_id is None or not others.filter(pk=member_id).update(removed=True):
            raise Refusal(_("That person is not in this circle."), 404)
        _withdraw_table_notices(current, circle.members.get(pk=member_id).player_id)


def _withdraw_table_notices(circle: Circle, player_id: UUID) -> None:
    delete_notices(Notice.objects.filter(to=player_id, path=circle.get_table_url()))


def change_link(circle: Circle, player_id: UUID) -> Circle:
    """The old link admits nobody new. The new one admits anyone, even if removed before."""
    with lock_circle(circle) as current:
        require_maker(current, player_id)
        current.members.filter(removed=True).delete()
        current.former_links.create(code=current.code)
        current.code = new_circle_code()
        current.save(update_fields=["code"])
        withdraw_notices(current.notice_topic)
        return current


def save_settings(circle: Circle, player_id: UUID, values: dict[str, Any]) -> None:
    with lock_circle(circle) as current:
        require_maker(current, player_id)
        before, _created = CircleSettings.objects.get_or_create(circle=circle)
        row = CircleSettings.objects.filter(circle=circle)
        row.update(**values, revision=F("revision") + 1)
        if row.values_list("weekday", "time", "zone").get() != (
            before.weekday,
            before.time,
            before.zone,
        ):
            row.update(reminder_due_at=None)
            withdraw_notices(current.reminder_topic)
            transaction.on_commit(REMINDER_ALARM.ring_at)

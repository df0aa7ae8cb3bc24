"""Circles: a family or an office that compares its results. Its link is the only way in."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.daily.models import Circle, Member, new_circle_code
from game.players.locking import lock_players
from game.players.models import Player
from game.web.exceptions import Refusal

MAX_CIRCLES = 10
MAX_MEMBERS = 100


class NoSuchCircle(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("There is no circle at this link. It may have changed: ask for it again."), 404
        )


def memberships() -> QuerySet[Member]:
    return Member.objects.filter(removed=False).order_by("pk")


@transaction.atomic
def make(player: Player, name: str, title: str) -> Circle:
    lock_players(player.id)
    circle = Circle.objects.create(name=title, maker=player, language=get_language() or "")
    join(circle, player, name)
    return circle


@transaction.atomic
def join(circle: Circle, player: Player, name: str) -> None:
    """For a member, it only changes their name there."""
    # This also keeps two tabs from passing the limit together.
    lock_players(player.id)
    with _locked(circle):
        if known := circle.members.filter(player=player).first():
            if known.removed:
                raise Refusal(_("You were removed from this circle. Ask for a new link."), 403)
            circle.members.filter(player=player).update(name=name)
            return
        if memberships().filter(circle=circle).count() >= MAX_MEMBERS:
            message = _("This circle is full: it can have up to %(limit)s members.")
            raise Refusal(message % {"limit": MAX_MEMBERS}, 409)
        if memberships().filter(player=player).count() >= MAX_CIRCLES:
            message = _("You can be in up to %(limit)s circles. Leave one first.")
            raise Refusal(message % {"limit": MAX_CIRCLES}, 409)
        Member.objects.create(circle=circle, player=player, name=name)


def leave(circle: Circle, player_id: UUID) -> None:
    """The oldest member takes over from a maker who leaves. The last to leave closes the circle."""
    with _locked(circle) as current:
        members = memberships().filter(circle=circle)
        members.filter(player=player_id).delete()
        if (oldest := members.first()) is None:
            current.delete()
        elif current.maker_id in (player_id, None):
            current.maker_id = oldest.player_id
            current.save(update_fields=["maker"])


def remove(circle: Circle, player_id: UUID, member: int | None) -> None:
    with _as_maker(circle, player_id):
        others = memberships().filter(circle=circle).exclude(player=player_id)
        if member is None or not others.filter(pk=member).update(removed=True):
            raise Refusal(_("That person is not in this circle."), 404)


def change_link(circle: Circle, player_id: UUID) -> Circle:
    """The old link admits nobody new. The new one admits anyone, even if removed before."""
    with _as_maker(circle, player_id) as current:
        current.members.filter(removed=True).delete()
        current.former_links.create(code=current.code)
        current.code = new_circle_code()
        current.save(update_fields=["code"])
        return current


@contextmanager
def _locked(circle: Circle) -> Iterator[Circle]:
    with transaction.atomic():
        if (current := Circle.objects.select_for_update().filter(pk=circle.pk).first()) is None:
            raise NoSuchCircle
        yield current


@contextmanager
def _as_maker(circle: Circle, player_id: UUID) -> Iterator[Circle]:
    with _locked(circle) as current:
        if current.maker_id != player_id:
            raise Refusal(_("Only the circle’s maker can do that."), 403)
        yield current

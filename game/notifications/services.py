"""Creates and deletes notices. The player's sockets are told only that they have changed."""

from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from game.players import channel_groups
from game.players.models import Block

from .models import Notice, NoticeType
from .push.queue import queue_pushes


def notify(
    player_ids: Iterable[UUID],
    topic: str,
    type: NoticeType,
    path: str,
    *,
    values: Mapping[str, object] | None = None,
    about: UUID | None = None,
    sender: UUID | None = None,
    muted: Collection[UUID] = (),
    lifetime: timedelta = timedelta(minutes=15),
) -> None:
    """Replaces each player's notice on this topic. Those who have blocked `about` get none.

    It is also pushed, except to the `muted` players. `sender` is the player who caused it, by
    default `about`: their pushes are limited, and a block stops them.
    """
    recipients, expires_at = set(player_ids), timezone.now() + lifetime
    if about:
        recipients -= set(Block.objects.filter(other=about).values_list("player", flat=True))
    fields: dict[str, object] = {
        "type": type,
        "values": values or {},
        "path": path,
        "about": about,
        "expires_at": expires_at,
    }
    # Sorted, so that two transactions lock the rows in the same order.
    rows = [Notice(to=player_id, topic=topic, **fields) for player_id in sorted(recipients)]
    Notice.objects.bulk_create(
        rows, update_conflicts=True, update_fields=list(fields), unique_fields=["to", "topic"]
    )
    sender = sender or about
    queue_pushes(recipients - {*muted, sender}, topic, type, path, sender, expires_at)
    _announce(recipients)


def withdraw_notices(topic: str, player_ids: Collection[UUID] | None = None) -> None:
    """From these players, or by default from everyone."""
    rows = Notice.objects.filter(topic=topic)
    delete_notices(rows if player_ids is None else rows.filter(to__in=player_ids))


def delete_notices(rows: QuerySet[Notice]) -> None:
    if found := dict(rows.values_list("pk", "to")):
        Notice.objects.filter(pk__in=found).delete()
        _announce(set(found.values()))


def _announce(player_ids: set[UUID]) -> None:
    for player_id in player_ids:
        channel_groups.tell(player_id, {"type": channel_groups.NOTICES_CHANGED})

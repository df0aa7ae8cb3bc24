"""Tells a player something on whatever page they are on. Their sockets only say "look again"."""

from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from game.players import channel_groups
from game.players.models import Block, Notice

SHOWN = 3
LIFE = timedelta(minutes=15)


def notify(
    players: Iterable[UUID],
    topic: str,
    text: str,
    label: str,
    path: str,
    *,
    values: Mapping[str, object] | None = None,
    about: UUID | None = None,
    life: timedelta = LIFE,
    standing: str = "",
) -> None:
    """`text` and its link's `label` come from `gettext_noop`. It replaces one of the same topic.

    A `standing` notice is a state rather than news: it cannot be dismissed, and each page that has
    it posts to that path every few seconds. Whoever has blocked the one it is `about` is not told.
    """
    if about:
        players = set(players) - set(
            Block.objects.filter(other=about).values_list("player", flat=True)
        )
    fields: dict[str, object] = {
        "text": text,
        "values": values or {},
        "label": label,
        "path": path,
        "about": about,
    }
    fields |= {"standing": standing, "expires_at": timezone.now() + life}
    rows = [Notice(to=player, topic=topic, **fields) for player in sorted(set(players))]
    Notice.objects.bulk_create(
        rows, update_conflicts=True, update_fields=list(fields), unique_fields=["to", "topic"]
    )
    _nudge(row.to for row in rows)


def withdraw(topic: str, players: Collection[UUID] | None = None) -> None:
    """From these players, or from all who have it."""
    rows = Notice.objects.filter(topic=topic)
    delete(rows if players is None else rows.filter(to__in=players))


def delete(rows: QuerySet[Notice]) -> None:
    if found := dict(rows.values_list("pk", "to")):
        Notice.objects.filter(pk__in=found).delete()
        _nudge(found.values())


def waiting_for(player: UUID) -> QuerySet[Notice]:
    return Notice.objects.filter(to=player, expires_at__gt=timezone.now()).order_by("expires_at")


def _nudge(players: Iterable[UUID]) -> None:
    for player in set(players):
        channel_groups.tell(player, {"type": channel_groups.NOTICES_CHANGED})

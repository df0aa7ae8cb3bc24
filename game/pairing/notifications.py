"""What a seeker is told on any page. Each notice of a topic replaces the one before."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext_noop

from game.notifications import services
from game.players.models import Notice
from game.tables.kinds import KINDS
from game.tables.models import Match
from game.tables.table import Table
from game.web.links import url

from .models import Seek

SEEK, PARTNER = "seek", "seek-partner"
STANDING_LIFE = timedelta(hours=2)


def still_looking(player_id: UUID) -> None:
    """Every other page of theirs says so, and keeps the seek alive."""
    services.notify(
        [player_id],
        SEEK,
        gettext_noop("Looking for rivals…"),
        gettext_noop("See"),
        url("seek"),
        life=STANDING_LIFE,
        standing=url("seek-alive"),
    )


def rivals_are_here(seeks: Iterable[Seek], within: timedelta) -> None:
    services.notify(
        (seek.pk for seek in seeks),
        SEEK,
        gettext_noop("Your rivals are here! You have %(seconds)s seconds to accept."),
        gettext_noop("Play"),
        url("seek"),
        values={"seconds": within.seconds},
        life=within,
    )


def match_has_started(seeks: Iterable[Seek], match: Match) -> None:
    services.notify(
        (seek.pk for seek in seeks),
        SEEK,
        gettext_noop("Your match has started."),
        gettext_noop("Play"),
        match.get_absolute_url(),
        life=timedelta(seconds=match.clock),
    )


def match_has_ended(match: Match, table: Table) -> None:
    if KINDS[match.kind].strangers:
        services.delete(Notice.objects.filter(topic=SEEK, path=match.get_absolute_url()))


def did_not_answer(player_id: UUID) -> None:
    text = gettext_noop("You did not answer in time, so we stopped looking for rivals.")
    services.notify([player_id], SEEK, text, gettext_noop("Look again"), url("seek"))


def has_lapsed(player_id: UUID) -> None:
    """Only to someone whose pages still say that they are looking."""
    if services.waiting_for(player_id).filter(topic=SEEK).exclude(standing="").exists():
        text = gettext_noop("We stopped looking for rivals while you were away.")
        services.notify([player_id], SEEK, text, gettext_noop("Look again"), url("seek"))


def partner_has_come(friend: Seek) -> None:
    services.withdraw(PARTNER, [friend.pk])
    if not friend.is_open:
        text = gettext_noop("Your partner is waiting for you.")
        services.notify([friend.pk], SEEK, text, gettext_noop("See"), url("seek"))


def partner_has_gone(players: Iterable[UUID]) -> None:
    text = gettext_noop("Your partner has stopped looking with you.")
    services.notify(players, PARTNER, text, gettext_noop("See"), url("seek"))


def has_lost_a_partner(player_id: UUID) -> bool:
    return services.waiting_for(player_id).filter(topic=PARTNER).exists()


def withdraw(player_id: UUID) -> None:
    services.delete(Notice.objects.filter(to=player_id, topic__in=(SEEK, PARTNER)))

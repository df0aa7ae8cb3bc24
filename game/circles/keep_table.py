"""Makes a circle from a private match, with its rules and its people ("Keep this table")."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from game.lobby.kinds import Friends
from game.notifications.models import NoticeType
from game.notifications.services import notify
from game.players.locking import lock_players
from game.players.models import Player
from game.tables.models import Match, Status
from game.tables.services.locking import lock_match
from game.web.exceptions import Refusal
from game.words.names import join_names

from . import services
from .models import MAX_CIRCLE_NAME, Circle

INVITATION_LIFETIME = timedelta(days=7)


@transaction.atomic
def keep_table(code: str, player_id: UUID) -> Circle:
    """Only this player joins. The others are invited, and a second call finds the same circle."""
    lock_players(player_id)
    with lock_match(code) as locked:
        match = locked.match
        played = Match.objects.filter(pk=match.pk).participants().get(match.pk, [])
        people = [each for each in played if each.player_id]
        own = next((each for each in people if each.player_id == player_id), None)
        if own is None or not _can_be_kept(match):
            raise Refusal(_("Only those who played a private match can keep its table."), 403)
        if circle := Circle.objects.filter(origin=match).first():
            # A maker who has changed the link does not want it handed out again.
            if circle.former_links.exists() and circle.get_member(player_id) is None:
                raise services.NoSuchCircle
            return circle
        title = Truncator(_list_names([each.name for each in people if each.name]))
        circle = services.create(
            Player.objects.get(pk=player_id), own.name, title.chars(MAX_CIRCLE_NAME) or "Cuarenta"
        )
        circle.origin = match
        circle.save(update_fields=["origin"])
        rules = {"rules": match.ruleset.options(), "size": match.size, "clock": match.clock}
        services.save_settings(circle, player_id, rules)
        notify(
            (each.player_id for each in people if each.player_id and each is not own),
            circle.notice_topic,
            NoticeType.CIRCLE_INVITATION,
            circle.get_table_url(),
            values={"name": own.name},
            about=player_id,
            lifetime=INVITATION_LIFETIME,
        )
        return circle


def _list_names(names: list[str]) -> str:
    return join_names(", ".join(names[:-1]), names[-1]) if len(names) > 1 else "".join(names)


def _can_be_kept(match: Match) -> bool:
    return match.kind == Friends.key and not match.public and match.status == Status.FINISHED

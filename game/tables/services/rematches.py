"""Playing again. At a live table that takes a yes from each person, given while they are there."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.notifications import services
from game.players import permissions
from game.players.identity import hold
from game.web.exceptions import Refusal

from ..kinds import KINDS
from ..models import Answer, Match, Onlooker, Seat, Status
from ..participants import Sitter
from ..table import Table
from . import presence
from .creation import call_the_missing, fresh_record, open_table
from .locking import Draft, editing, update


def answer(code: str, guest: UUID, yes: bool) -> Table:
    """A first yes is the offer, and the last one opens the next table."""
    with _finished(code, guest) as (draft, seat):
        if _is_settled(draft):
            return draft.table()
        if not KINDS[draft.match.kind].live:
            return _go_on(draft, seat, draft.table().sitters)
        if yes and draft.match.public:
            permissions.admit(seat.player, seat.name)
        presence.attend(draft, guest)
        before = draft.table().sitters
        update(seat, again=Answer.YES if yes else Answer.NO)
        sitters = draft.table().sitters
        if all(sitter.level or sitter.again == Answer.YES for sitter in sitters):
            return _go_on(draft, seat, sitters)
        topic = presence.offer_topic(draft.match)
        if not any(sitter.again == Answer.YES for sitter in sitters):
            services.withdraw(topic)
        elif any(sitter.again == Answer.YES for sitter in before):
            services.withdraw(topic, [guest])
        else:
            services.notify(
                (sitter.player for sitter in sitters if sitter.player and not sitter.again),
                topic,
                gettext_noop("%(name)s offers a rematch."),
                gettext_noop("See"),
                draft.match.get_absolute_url(),
                values={"name": sitters[seat.number].name},
                about=guest,
            )
        return draft.save()


def go_on_without_the_rest(code: str, guest: UUID) -> Table:
    """Opens a waiting room for those who said yes. The other seats are free."""
    with _finished(code, guest) as (draft, seat):
        if _is_settled(draft):
            return draft.table()
        if seat.again != Answer.YES or not draft.table().lacks_someone:
            raise Refusal(_("The others have not answered yet."), 409)
        sitters = draft.table().sitters
        staying = [s if s.level or s.again == Answer.YES else Sitter() for s in sitters]
        return _go_on(draft, seat, staying)


def _go_on(draft: Draft, seat: Seat, sitters: Sequence[Sitter]) -> Table:
    match, kind = draft.match, KINDS[draft.match.kind]
    are_the_same = not any(sitter.is_free for sitter in sitters)
    following = open_table(
        match.kind,
        fresh_record(match.ruleset, match.size),
        sitters,
        wait=kind.live,
        host=seat.number if kind.live else None,
        clock=match.clock,
        public=match.public,
        starting=are_the_same,
        tally=list(draft.table().series_score) if are_the_same else [],
    )
    kind.continued(match, following)
    if kind.live:
        services.withdraw(presence.offer_topic(match))
        call_the_missing(Draft(following, list(following.seats.all()), None))
    draft.change(rematch_code=following.code)
    return draft.save()


def _is_settled(draft: Draft) -> bool:
    """The next table may since have been closed by the last person to leave it."""
    if Match.objects.filter(code=draft.match.rematch_code).exists():
        return True
    draft.change(rematch_code="")
    return False


@contextmanager
def _finished(code: str, guest: UUID) -> Iterator[tuple[Draft, Seat]]:
    """With its people held first, since the next table will seat them."""
    with transaction.atomic():
        rows = (model.objects.filter(match__code=code) for model in (Seat, Onlooker))
        hold(
            *(
                p
                for r in rows
                for p in r.filter(player__leaving=False).values_list("player", flat=True)
            )
        )
        with editing(code) as draft:
            seat = draft.seat_of(guest)
            if draft.match.status != Status.FINISHED or not KINDS[draft.match.kind].rematch:
                raise Refusal(_("This match cannot be played again now."), 409)
            yield draft, seat


def latest_finished(code: str, guest: UUID) -> str:
    """From an old page of a series, the last of its matches that this player has played out."""
    played = Match.objects.filter(status=Status.FINISHED, seats__player=guest)
    while True:
        following = played.filter(code=code).values("rematch_code")
        if not (later := played.filter(code__in=following).values_list("code", flat=True).first()):
            return code
        code = later

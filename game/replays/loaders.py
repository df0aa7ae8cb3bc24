"""What can be replayed, a finished match or an upload, as one value. Loaders also authorise."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.players.identity import get_player_id
from game.rules import Record
from game.tables.kinds import KINDS
from game.tables.loaders import get_finished_match
from game.tables.models import Match
from game.tables.participants import Occupant
from game.tables.scenes.move_log import MatchLog
from game.tables.scenes.seats import get_seat_names
from game.web.codes import find_by_code
from game.web.exceptions import Refusal
from game.web.links import url
from game.words.names import with_article

from .frames import Replay
from .models import ArrayLength, Review, Upload


@dataclass(frozen=True)
class ReplaySource:
    row: Match | Upload
    path: str
    film: Replay
    occupants: tuple[Occupant, ...]
    resigned: int | None

    @property
    def record(self) -> Record:
        return self.film.record

    @property
    def match(self) -> Match | None:
        return self.row if isinstance(self.row, Match) else None

    @cached_property
    def names(self) -> tuple[str, ...]:
        return get_seat_names(self.occupants)

    def called(self, seat: int) -> str:
        """For the middle of a sentence."""
        return with_article(self.names[seat])

    @property
    def review_key(self) -> dict[str, Match | Upload]:
        return {"match" if self.match else "upload": self.row}

    def review(self) -> Review | None:
        """Its decisions are read only if they are asked for; `graded` is how many there are."""
        found = Review.objects.filter(**self.review_key).defer("decisions")
        return found.annotate(graded=ArrayLength("decisions")).first()

    def seat_of(self, player_id: UUID) -> int | None:
        return next(
            (n for n, occupant in enumerate(self.occupants) if occupant.player == player_id), None
        )

    @cached_property
    def chronicle(self) -> MatchLog:
        return MatchLog.load(self.match, self.occupants) if self.match else MatchLog()

    @property
    def is_for_anyone(self) -> bool:
        """Whether its link opens for whoever gets it."""
        return self.match is not None and KINDS[self.match.kind].can_view(self.match, None)

    def bot_plies(self, only: int | None = None) -> set[int]:
        """The moves that a bot made, in its own seat or standing in for a person."""
        if self.match is None:
            return set()
        moves = self.match.moves.all() if only is None else self.match.moves.filter(ply=only)
        return set(moves.filter(by_bot=True).values_list("ply", flat=True))


@lru_cache(128)
def _get_replay(model: type[Match | Upload], code: str) -> Replay:
    """Neither a finished match nor an upload ever changes."""
    return Replay(model.objects.get(code=code).record())


def build_source(row: Match | Upload) -> ReplaySource:
    film = _get_replay(type(row), row.code)
    if isinstance(row, Match):
        occupants = tuple(map(Occupant.from_seat, row.seats.all()))
        return ReplaySource(row, url("replay", row.code), film, occupants, row.resigned)
    return ReplaySource(
        row, row.get_absolute_url(), film, get_upload_occupants(row), row.document["resigned"]
    )


def get_upload_occupants(upload: Upload) -> tuple[Occupant, ...]:
    people = zip(upload.document["names"], upload.document["levels"], strict=True)
    return tuple(
        Occupant(name=name or _("Player %(number)s") % {"number": number}, level=level)
        for number, (name, level) in enumerate(people, 1)
    )


def load_match(request: HttpRequest, code: str) -> ReplaySource:
    return build_source(get_finished_match(request, code))


def load_upload(request: HttpRequest, code: str) -> ReplaySource:
    """Only for whoever brought it: the record may be that of today's daily deal."""
    upload = find_by_code(Upload.objects.filter(player=get_player_id(request)), code)
    if upload is None:
        message = _(
            "That is not one of your uploaded records. A record opens only for whoever uploaded it."
        )
        raise Refusal(message, 404)
    return build_source(upload)

"""Loads a finished match or an upload for replay, and checks that the visitor may see it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.bots.review import Decision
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
from .models import ArrayLength, Retry, Review, Upload


@dataclass(frozen=True)
class ReplaySource:
    """The parts of a Match or an Upload that a replay needs. `path` is the replay's URL."""

    row: Match | Upload
    path: str
    replay: Replay
    occupants: tuple[Occupant, ...]
    resigned: int | None

    @property
    def record(self) -> Record:
        return self.replay.record

    @property
    def match(self) -> Match | None:
        return self.row if isinstance(self.row, Match) else None

    @cached_property
    def names(self) -> tuple[str, ...]:
        return get_seat_names(self.occupants)

    def called(self, seat: int) -> str:
        """Returns the seat's name for use inside a sentence."""
        return with_article(self.names[seat])

    @property
    def review_key(self) -> dict[str, Match | Upload]:
        return {"match" if self.match else "upload": self.row}

    def review(self) -> Review | None:
        """Returns the review without loading its decisions. `graded` is their number."""
        found = Review.objects.filter(**self.review_key).defer("decisions")
        return found.annotate(graded=ArrayLength("decisions")).first()

    def seat_of(self, player_id: UUID) -> int | None:
        return next(
            (n for n, occupant in enumerate(self.occupants) if occupant.player == player_id), None
        )

    @cached_property
    def match_log(self) -> MatchLog:
        return MatchLog.load(self.match, self.occupants) if self.match else MatchLog()

    @property
    def is_shareable(self) -> bool:
        """Whether anyone who has the link may open the replay."""
        return self.match is not None and KINDS[self.match.kind].can_view(self.match, None)

    @cached_property
    def first_ply(self) -> int:
        """The first ply to grade. A retry is not graded on the moves that it copied."""
        retry = Retry.objects.for_match(self.match)
        return retry.first_ply if retry else 0

    def get_decisions(self, review: Review, ply: int | None = None) -> dict[int, Decision]:
        """Returns the decisions by ply, or only one. A stand-in's moves are left out."""
        if ply is None:
            stored = dict(enumerate(review.decisions))
        else:
            row = Review.objects.filter(pk=review.pk)
            stored = {ply: row.values_list(f"decisions__{ply}", flat=True).get()}
        by_bot = self._get_bot_plies(ply)
        decisions = ((n, Decision.from_json(data)) for n, data in stored.items() if data)
        return {n: d for n, d in decisions if n not in by_bot or self.occupants[d.seat].level}

    def _get_bot_plies(self, ply: int | None) -> set[int]:
        if self.match is None:
            return set()
        moves = self.match.moves.all() if ply is None else self.match.moves.filter(ply=ply)
        return set(moves.filter(by_bot=True).values_list("ply", flat=True))


@lru_cache(128)
def _get_replay(model: type[Match | Upload], code: str) -> Replay:
    """Caching is safe, because a finished match or an upload never changes."""
    return Replay(model.objects.get(code=code).record())


def build_source(row: Match | Upload) -> ReplaySource:
    replay = _get_replay(type(row), row.code)
    if isinstance(row, Match):
        occupants = tuple(map(Occupant.from_seat, row.seats.all()))
        return ReplaySource(row, url("replay", row.code), replay, occupants, row.resigned)
    return ReplaySource(
        row, row.get_absolute_url(), replay, get_upload_occupants(row), row.document["resigned"]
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
    """Only the uploader may open an upload, because it may contain today's daily deal."""
    upload = find_by_code(Upload.objects.filter(player=get_player_id(request)), code)
    if upload is None:
        message = _(
            "That is not one of your uploaded records. A record opens only for whoever uploaded it."
        )
        raise Refusal(message, 404)
    return build_source(upload)

"""Finds a tournament or a sheet by the code in its link. To have the link is to be let in."""

from collections.abc import Iterable
from typing import TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.tables.loaders import WRONG_CODES
from game.web.codes import bare
from game.web.refusals import Refusal

from .models import Sheet, Tournament

Linked = TypeVar("Linked", Tournament, Sheet)


class NoSuchTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no tournament at this link. Ask its organiser for it."), 404)


class NoSuchSheet(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no scorekeeper at this link. Ask for it again."), 404)


def tournament_at(request: HttpRequest, code: str) -> Tournament:
    # Raw, because every watcher's poll makes it, and building it took the ORM a quarter of that.
    query = "SELECT * FROM tournaments_tournament WHERE code = %s"
    return _found(request, Tournament.objects.raw(query, [bare(code)]), NoSuchTournament)


def sheet_at(request: HttpRequest, code: str) -> Sheet:
    rows = Sheet.objects.filter(code=bare(code)).select_related("tournament")
    return _found(request, rows, NoSuchSheet)


def _found(
    request: HttpRequest, rows: Iterable[Linked], missing: type[NoSuchTournament | NoSuchSheet]
) -> Linked:
    for row in rows:
        # Otherwise a guesser past the limit could still tell a hit from a miss.
        WRONG_CODES.check(request)
        return row
    WRONG_CODES.spend(request)
    raise missing

"""Finds a tournament or a sheet by the code in its link. To have the link is to be let in."""

from django.utils.translation import gettext as _

from game.web.codes import find_by_code
from game.web.exceptions import Refusal

from .models import Sheet, Tournament


class NoSuchTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no tournament at this link. Ask its organiser for it."), 404)


class NoSuchSheet(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no scorekeeper at this link. Ask for it again."), 404)


def tournament_at(code: str) -> Tournament:
    if tournament := find_by_code(Tournament.objects.all(), code):
        return tournament
    raise NoSuchTournament


def sheet_at(code: str) -> Sheet:
    if sheet := find_by_code(Sheet.objects.select_related("tournament"), code):
        return sheet
    raise NoSuchSheet

"""Every change to a scoresheet. A tournament is always locked before its scoresheet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from game.players.locking import lock_players
from game.rules import RulesError, Ruleset
from game.rules.error_messages import translate_error
from game.rules.scorekeeping import ScoreCall
from game.tournaments.cache import get_overview
from game.tournaments.confirmations import Confirmed, make_token
from game.tournaments.services import games, results
from game.tournaments.services.locking import lock_tournament
from game.web.exceptions import Refusal

from .models import Scoresheet

MAX_MARKS = 500


class StaleScore(Refusal):
    def __init__(self) -> None:
        message = _("The score had just changed, so that was not added. This is it now.")
        super().__init__(message, 409)


@transaction.atomic
def create(player_id: UUID, rules: Ruleset, names: Sequence[str]) -> Scoresheet:
    lock_players(player_id)
    return Scoresheet.objects.create(keeper_id=player_id, rules=rules.options(), names=list(names))


def get_or_create_for_game(code: str, player_id: UUID, number: int, pair_token: str) -> str:
    """Returns the code of the game's scoresheet."""
    with lock_tournament(code, player_id, read_only=True) as locked:
        game = results.get_reportable_game(locked, number, pair_token)
        if live := games.prepare_game(locked, game, online=False):
            return live.code
        rules = locked.overview.rules_for(game).options()
        sheets = locked.tournament.scoresheets
        return sheets.create(game=number, entrants=game.pair, rules=rules).code


def can_edit(sheet: Scoresheet, player_id: UUID) -> bool:
    if sheet.tournament is None:
        return sheet.keeper_id == player_id
    role = get_overview(sheet.tournament).get_role(player_id)
    return sheet.is_open and (role.is_organiser or role.entrant in sheet.entrants)


def add_call(code: str, player_id: UUID, version: int | None, call: ScoreCall) -> None:
    with _edit(code, player_id, version) as sheet:
        if len(sheet.marks) >= MAX_MARKS:
            raise Refusal(_("A scorekeeper holds up to %s calls.") % MAX_MARKS, 409)
        try:
            sheet.get_state().after(call)
        except RulesError as error:
            raise Refusal(translate_error(error)) from None
        sheet.marks.append(msgspec.to_builtins(call))


def undo(code: str, player_id: UUID, version: int | None) -> None:
    with _edit(code, player_id, version) as sheet:
        del sheet.marks[-1:]


def restart(code: str, player_id: UUID, version: int | None) -> None:
    """Reuses the sheet, so that those who follow it need no new link."""
    with _edit(code, player_id, version) as sheet:
        if sheet.tournament_id or sheet.get_state().winner is None:
            raise Refusal(_("This match cannot be played again now."), 409)
        sheet.marks = []


def submit_result(
    sheet: Scoresheet, player_id: UUID, version: int | None, confirmed: Confirmed
) -> str:
    """Has the same effect as typing the result in the tournament. Returns a message to show."""
    if sheet.tournament is None:
        raise Refusal(_("This scorekeeper belongs to no tournament."), 409)
    with lock_tournament(sheet.tournament.code, player_id) as locked:
        game = results.get_reportable_game(locked, sheet.game, make_token(tuple(sheet.entrants)))
        sheet = Scoresheet.objects.select_for_update(no_key=True).get_by_code(sheet.code)
        outcome = sheet.get_outcome()
        if outcome is None or (sheet.is_open and version not in (None, sheet.version)):
            raise StaleScore
        if not sheet.is_open and not game.outcome:
            raise Refusal(_("This scorekeeper no longer counts for the tournament."), 409)
        return results.submit(locked, game, outcome, confirmed)


@contextmanager
def _edit(code: str, player_id: UUID, version: int | None) -> Iterator[Scoresheet]:
    """`version` is the one that the page showed, so two phones cannot add one caída twice."""
    with transaction.atomic():
        sheet = Scoresheet.objects.select_for_update(no_key=True).get_by_code(code)
        if not can_edit(sheet, player_id):
            raise Refusal(_("You can follow this score, but not change it."), 403)
        if version not in (None, sheet.version):
            raise StaleScore
        yield sheet
        sheet.version += 1
        if sheet.tournament_id is None:
            # Lets the clean-up skip finished sheets without replaying their calls.
            sheet.is_open = sheet.get_state().winner is None
        sheet.save()

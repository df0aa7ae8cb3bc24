"""Every change to a scoresheet. A tournament is always locked before its scoresheet."""

from collections.abc import Sequence
from typing import Literal, NamedTuple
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
MAX_TAP_IDS = 50


class Tap(NamedTuple):
    action: ScoreCall | Literal["undo", "redo", "again"]
    #: The version of the sheet that the page showed.
    version: int | None
    #: The page gives each tap an id, and says which of its taps came before it.
    id: str
    previous_id: str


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


@transaction.atomic
def apply_tap(code: str, player_id: UUID, tap: Tap) -> None:
    sheet = Scoresheet.objects.select_for_update(no_key=True).get_by_code(code)
    if tap.id and tap.id in sheet.tap_ids:
        return
    if not can_edit(sheet, player_id):
        raise Refusal(_("You can follow this score, but not change it."), 403)
    _check_not_stale(sheet, tap)
    match tap.action:
        case "undo":
            sheet.marks, sheet.undone = sheet.marks[:-1], sheet.undone + sheet.marks[-1:]
        case "redo":
            sheet.marks, sheet.undone = sheet.marks + sheet.undone[-1:], sheet.undone[:-1]
        case "again":
            # The sheet is reused, so that those who follow it need no new link.
            if sheet.tournament_id or sheet.get_state().winner is None:
                raise Refusal(_("This match cannot be played again now."), 409)
            sheet.marks, sheet.undone = [], []
        case call:
            _add_call(sheet, call)
    sheet.tap_ids = [*sheet.tap_ids, tap.id][-MAX_TAP_IDS:]
    sheet.version += 1
    if sheet.tournament_id is None:
        # Lets the clean-up skip finished sheets without replaying their calls.
        sheet.is_open = sheet.get_state().winner is None
    sheet.save()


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


def _check_not_stale(sheet: Scoresheet, tap: Tap) -> None:
    """Keeps two phones from adding the same caída, but lets one phone tap ahead of the server."""
    if tap.version in (None, sheet.version):
        return
    if not tap.previous_id or sheet.tap_ids[-1:] != [tap.previous_id]:
        raise StaleScore
    paid = sheet.get_state().paid
    if isinstance(tap.action, ScoreCall) and paid and paid[-1].chica:
        # The call was meant for the chica that the previous tap ended.
        raise Refusal(_("The chica had just ended, so that was not added."), 409)


def _add_call(sheet: Scoresheet, call: ScoreCall) -> None:
    if len(sheet.marks) >= MAX_MARKS:
        raise Refusal(_("A scorekeeper holds up to %s calls.") % MAX_MARKS, 409)
    try:
        sheet.get_state().after(call)
    except RulesError as error:
        raise Refusal(translate_error(error)) from None
    sheet.marks, sheet.undone = [*sheet.marks, msgspec.to_builtins(call)], []

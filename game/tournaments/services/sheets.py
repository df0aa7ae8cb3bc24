"""The scorekeeper's sheets: opened, marked, unmarked and handed in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from game.players.locking import lock_players
from game.rules import RulesError, Ruleset
from game.rules.error_messages import translate_error
from game.rules.score_checks import as_reported
from game.rules.scorekeeping import ScoreCall, ScoreState
from game.web.exceptions import Refusal

from ..cache import overview_of
from ..competition.outcomes import Outcome
from ..confirmations import Sure, token_of
from ..live_games import tally_on
from ..loaders import NoSuchSheet
from ..models import Sheet
from . import games, results
from .locking import lock_tournament

MOST_MARKS = 500


@transaction.atomic
def open_sheet(player: UUID, rules: Ruleset, names: Sequence[str]) -> Sheet:
    lock_players(player)
    return Sheet.objects.create(keeper_id=player, rules=rules.options(), names=list(names))


def open_for_game(code: str, player_id: UUID, number: int, between: str) -> str:
    """The sheet's code. It has no keeper: whoever has a say in the game may mark it."""
    with lock_tournament(code, player_id, quietly=True) as locked:
        game = results.playable(locked, number, between)
        if live := games.claim(locked, game, online=False):
            return live.code
        rules = locked.overview.rules_of(game).options()
        return locked.tournament.sheets.create(game=number, entrants=game.pair, rules=rules).code


def may_mark(sheet: Sheet, player_id: UUID) -> bool:
    if sheet.tournament is None:
        return sheet.keeper_id == player_id
    role = overview_of(sheet.tournament).role_of(player_id)
    return sheet.is_open and (role.organises or role.entrant in sheet.entrants)


def outcome_on(tally: ScoreState) -> Outcome | None:
    winner = tally.winner
    return None if winner is None else Outcome(winner, tuple(map(as_reported, tally.chicas)))


def mark(code: str, player_id: UUID, seen: int | None, made: ScoreCall) -> None:
    with _marking(code, player_id, seen) as sheet:
        if len(sheet.marks) >= MOST_MARKS:
            raise Refusal(_("A scorekeeper holds up to %s calls.") % MOST_MARKS, 409)
        try:
            tally_on(sheet).after(made)
        except RulesError as error:
            raise Refusal(translate_error(error)) from None
        sheet.marks.append(msgspec.to_builtins(made))


def undo(code: str, player_id: UUID, seen: int | None) -> None:
    with _marking(code, player_id, seen) as sheet:
        del sheet.marks[-1:]


def start_again(code: str, player_id: UUID, seen: int | None) -> None:
    """On the same sheet, so that those who follow it need no new link."""
    with _marking(code, player_id, seen) as sheet:
        if sheet.tournament_id or tally_on(sheet).winner is None:
            raise Refusal(_("This match cannot be played again now."), 409)
        sheet.marks = []


def hand_in(sheet: Sheet, player_id: UUID, seen: int | None, sure: Sure) -> str:
    """As if this person had typed its result. Returns what to tell them."""
    if sheet.tournament is None:
        raise Refusal(_("This scorekeeper belongs to no tournament."), 409)
    with lock_tournament(sheet.tournament.code, player_id) as locked:
        game = results.playable(locked, sheet.game, token_of(tuple(sheet.entrants)))
        sheet = _locked(sheet.code)
        outcome = outcome_on(tally_on(sheet))
        if outcome is None or (sheet.is_open and seen not in (None, sheet.version)):
            raise _moved_on()
        if not sheet.is_open and not game.outcome:
            raise Refusal(_("This scorekeeper no longer counts for the tournament."), 409)
        return results.submit(locked, game, outcome, sure)


@contextmanager
def _marking(code: str, player_id: UUID, seen: int | None) -> Iterator[Sheet]:
    """`seen` is the version that was on the screen, so two phones cannot mark one caída twice."""
    with transaction.atomic():
        sheet = _locked(code)
        if not may_mark(sheet, player_id):
            raise Refusal(_("You can follow this score, but not change it."), 403)
        if seen not in (None, sheet.version):
            raise _moved_on()
        yield sheet
        sheet.version += 1
        if sheet.tournament_id is None:
            # So that the clean-up need not add up every finished sheet again.
            sheet.is_open = tally_on(sheet).winner is None
        sheet.save(update_fields=["marks", "version", "is_open", "updated_at"])


def _locked(code: str) -> Sheet:
    if sheet := Sheet.objects.filter(code=code).select_for_update(no_key=True).first():
        return sheet
    raise NoSuchSheet


def _moved_on() -> Refusal:
    return Refusal(_("The score had just changed, so that was not added. This is it now."), 409)

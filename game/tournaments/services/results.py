"""Reporting, confirming, correcting and taking back the results of games."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.rules import Chica
from game.web.exceptions import Refusal

from .. import labels, scores
from ..competition.ledger import Game
from ..competition.outcomes import LedgerResult, Outcome, OutcomeType
from ..confirmations import Confirmed, make_token, require_confirmation
from ..models import EventType
from . import notifications
from .locking import LockedTournament, lock_tournament


@dataclass(frozen=True, slots=True)
class SubmittedResult:
    """One of: scores, the winner of a `walkover`, `both_absent`, or a report it `agrees` to."""

    chicas: Sequence[Chica] = ()
    walkover: int | None = None
    both_absent: bool = False
    agrees: str = ""
    #: Tokens of the entrants and of the result that the page showed. Both may have changed since.
    pair_token: str = ""
    replaces: str = ""


def get_reportable_game(locked: LockedTournament, number: int, pair_token: str = "") -> Game:
    """Refuses unless the user may report the game and it has the entrants that the page showed."""
    game = locked.overview.game(number)
    if not locked.role.can_report(game):
        raise Refusal(_("Only this game’s players and the organiser can do that."), 403)
    if game.pair is None:
        raise Refusal(_("It is not yet known who plays this game."), 409)
    if pair_token not in ("", make_token(game.pair)):
        raise Refusal(_("This game now has other entrants. Look at them, and try again."), 409)
    return game


def report(
    code: str, player_id: UUID, number: int, submitted: SubmittedResult, confirmed: Confirmed
) -> str:
    """Returns a message for the user."""
    with lock_tournament(code, player_id) as locked:
        game = get_reportable_game(locked, number, submitted.pair_token)
        outcome = _get_outcome(locked, game, submitted, confirmed)
        # A program that posts only `scores` has no page that could be out of date.
        if submitted.pair_token or not outcome.was_played:
            _confirm_overruling(locked, game, outcome, confirmed)
        return submit(locked, game, outcome, confirmed, submitted.replaces)


def submit(
    locked: LockedTournament, game: Game, outcome: Outcome, confirmed: Confirmed, replaces: str = ""
) -> str:
    """An organiser's result decides the game. An entrant's must match the other side's report."""
    assert game.pair
    overview, result = locked.overview, LedgerResult(game.pair, outcome)
    sentence = {"result": labels.result_sentence(overview, result)}
    if game.outcome == outcome:
        return _("That result was already in. %(result)s") % sentence
    if game.outcome:
        _check_correction(locked, game, outcome, confirmed, replaces)
        before = LedgerResult(game.pair, game.outcome)
        locked.log(EventType.CORRECTED, result, before, game=game.number)
    elif locked.role.is_organiser:
        locked.log(EventType.RECORDED, result, game=game.number)
    else:
        side = game.pair.index(locked.role.entrant)
        reported = {each.side: each.outcome for each in overview.reports.get(game.number, [])}
        if reported.get(1 - side) != outcome:
            is_disputed = 1 - side in reported
            if reported.get(side) != outcome:
                _save_report(locked, game, result, side, is_disputed)
            if is_disputed:
                return _(
                    "Your rivals gave another score. If you cannot agree, the organiser decides."
                )
            return _("Your score has been sent.")
        locked.log(EventType.CONFIRMED, result, game=game.number)
    locked.save_ledger(locked.ledger.with_outcome(game.number, outcome), confirmed, game.number)
    return _("Saved. %(result)s") % sentence


def reopen(code: str, player_id: UUID, number: int, pair_token: str, confirmed: Confirmed) -> None:
    """Takes back a result, or the reports that are not confirmed."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        game, overview = get_reportable_game(locked, number, pair_token), locked.overview
        stored = locked.ledger.results.get(number)
        results = [stored] if stored else overview.reported_results(number)
        if not results:
            return
        message = _("Take this result back, so that the game is played again?")
        details = [labels.result_sentence(overview, each) for each in results]
        if any(map(locked.ledger.has_withdrawn, game.entrants)):
            details.append(_("One side has withdrawn, so the game would go to the other."))
        require_confirmation(confirmed, ("reopen", results), message, _("Yes, go ahead"), details)
        for each in results:
            locked.log(EventType.REOPENED, before=each, game=number)
        locked.delete_reports([number])
        locked.clear_notices(game.entrants)
        locked.save_ledger(locked.ledger.with_outcome(number, None), confirmed, number)


def _get_outcome(
    locked: LockedTournament, game: Game, submitted: SubmittedResult, confirmed: Confirmed
) -> Outcome:
    if submitted.agrees:
        reported = (each.outcome for each in locked.overview.reported_results(game.number))
        outcome = next((o for o in reported if make_token(o) == submitted.agrees), game.outcome)
        if outcome is None:
            raise Refusal(_("That score has since been changed. Look at it again."), 409)
        return outcome
    if submitted.both_absent:
        locked.role.require_organiser()
        return Outcome(None, way=OutcomeType.BOTH_ABSENT)
    if submitted.walkover is not None:
        locked.role.require_organiser()
        return Outcome(submitted.walkover, way=OutcomeType.WALKOVER)
    return scores.validate_chicas(submitted.chicas, locked.overview.rules_for(game), confirmed)


def _confirm_overruling(
    locked: LockedTournament, game: Game, outcome: Outcome, confirmed: Confirmed
) -> None:
    """Asks an organiser before saving a result that neither side has reported, if one has."""
    reported = locked.overview.reported_results(game.number)
    by_people = any(not each.by_stand_in for each in locked.overview.reports.get(game.number, []))
    if locked.role.is_organiser and by_people and all(r.outcome != outcome for r in reported):
        message = _("Another score was reported for this game. Discard it?")
        details = [labels.result_sentence(locked.overview, each) for each in reported]
        require_confirmation(
            confirmed, ("overrule", reported), message, _("Yes, go ahead"), details
        )


def _check_correction(
    locked: LockedTournament, game: Game, outcome: Outcome, confirmed: Confirmed, replaces: str
) -> None:
    assert game.outcome
    standing = {"result": labels.outcome_sentence(locked.overview, game, game.outcome)}
    if not locked.role.is_organiser:
        message = _(
            "This game already has a result, which only an organiser can change. %(result)s"
        )
        raise Refusal(message % standing, 409)
    if replaces != make_token(game.outcome):
        lines = [
            _("It stands as: %(result)s") % standing,
            _("Yours is: %(result)s")
            % {"result": labels.outcome_sentence(locked.overview, game, outcome)},
        ]
        message = _("This game already has another result. Replace it?")
        require_confirmation(
            confirmed, ("replace", game.outcome), message, _("Yes, replace it"), lines
        )


def _save_report(
    locked: LockedTournament, game: Game, result: LedgerResult, side: int, is_disputed: bool
) -> None:
    values = {"outcome": msgspec.to_builtins(result.outcome), "by_stand_in": False}
    locked.tournament.reports.update_or_create(game=game.number, side=side, defaults=values)
    locked.log(EventType.REPORTED, result, game=game.number)
    locked.clear_notices([game.entrants[side]])
    locked.notify([game.entrants[1 - side]], NoticeType.SCORE_TO_CONFIRM, locked.player_id)
    if is_disputed:
        overview = locked.overview
        notifications.notify_players(overview, overview.organisers, NoticeType.GAME_TO_DECIDE)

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
    """One of: the scores, the side that wins by `walkover`, or the report it `agrees` to."""

    chicas: Sequence[Chica] = ()
    walkover: int | None = None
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
        if submitted.agrees:
            reported = [report.outcome for report in locked.overview.reports.get(number, [])]
            outcome = next(
                (each for each in reported if make_token(each) == submitted.agrees), None
            )
            outcome = outcome or game.outcome
            if outcome is None:
                raise Refusal(_("That score has since been changed. Look at it again."), 409)
        elif submitted.walkover is not None:
            locked.role.require_organiser()
            outcome = Outcome(submitted.walkover, way=OutcomeType.WALKOVER)
        else:
            outcome = scores.validate_chicas(
                submitted.chicas, locked.overview.rules_for(game), confirmed
            )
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
        side = locked.role.side_in(game)
        theirs = [
            report.outcome
            for report in overview.reports.get(game.number, [])
            if report.side != side
        ]
        if outcome not in theirs:
            return _save_report(locked, game, result, disputed=bool(theirs))
        locked.log(EventType.CONFIRMED, result, game=game.number)
    locked.apply(locked.ledger.with_outcome(game.number, outcome), confirmed, game.number)
    return _("Saved. %(result)s") % sentence


def reopen(code: str, player_id: UUID, number: int, pair_token: str, confirmed: Confirmed) -> None:
    """Takes back a result, or the reports that are not confirmed, so that the game is open."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        game, overview = get_reportable_game(locked, number, pair_token), locked.overview
        assert game.pair
        results = [
            LedgerResult(game.pair, report.outcome) for report in overview.reports.get(number, [])
        ]
        if stored := locked.ledger.results.get(number):
            results = [stored]
        if not results:
            return
        message = _("Take this result back, so that the game is played again?")
        lines = [labels.result_sentence(overview, each) for each in results]
        require_confirmation(confirmed, ("reopen", results), message, _("Yes, go ahead"), lines)
        for each in results:
            locked.log(EventType.REOPENED, before=each, game=number)
        if stored:
            locked.apply(locked.ledger.with_outcome(number, None), confirmed, number)
        else:
            locked.drop_reports([number])
            notifications.clear_notices(overview, overview.player_ids(*game.pair))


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


def _save_report(locked: LockedTournament, game: Game, result: LedgerResult, disputed: bool) -> str:
    side = locked.role.side_in(game)
    assert side is not None
    earlier = [
        report.outcome
        for report in locked.overview.reports.get(game.number, [])
        if report.side == side
    ]
    if result.outcome not in earlier:
        values = {"outcome": msgspec.to_builtins(result.outcome), "by_stand_in": False}
        locked.tournament.reports.update_or_create(game=game.number, side=side, defaults=values)
        locked.log(EventType.REPORTED, result, game=game.number)
        notifications.clear_notices(
            locked.overview, locked.overview.player_ids(game.entrants[side])
        )
        notifications.notify_players(
            locked.overview,
            locked.overview.player_ids(game.entrants[1 - side]),
            NoticeType.SCORE_TO_CONFIRM,
        )
        notifications.notify_players(
            locked.overview,
            locked.overview.organisers if disputed else (),
            NoticeType.GAME_TO_DECIDE,
        )
    if disputed:
        return _("Your rivals gave another score. If you cannot agree, the organiser decides.")
    return _("Your score has been sent.")

"""Results of games played with real cards: typed, confirmed, corrected and taken back."""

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
from ..competition.outcomes import Outcome, Result, Way
from ..confirmations import Sure, ask, token_of
from ..models import Happening
from . import notifications
from .locking import LockedTournament, lock_tournament


@dataclass(frozen=True, slots=True)
class Typed:
    """Scores, or the side that wins by `walkover`, or the token of a report that it `agrees` to."""

    chicas: Sequence[Chica] = ()
    walkover: int | None = None
    agrees: str = ""
    #: Tokens of what the page showed, which may have changed since: the entrants, and the outcome.
    between: str = ""
    replaces: str = ""


def playable(locked: LockedTournament, number: int, between: str = "") -> Game:
    """The game, if its entrants are those that the page showed, and this person has a say in it."""
    game = locked.overview.game(number)
    if not locked.role.has_a_say_in(game):
        raise Refusal(_("Only this game’s players and the organiser can do that."), 403)
    if game.pair is None:
        raise Refusal(_("It is not yet known who plays this game."), 409)
    if between not in ("", token_of(game.pair)):
        raise Refusal(_("This game now has other entrants. Look at them, and try again."), 409)
    return game


def report(code: str, player_id: UUID, number: int, typed: Typed, sure: Sure) -> str:
    """Returns what to tell whoever typed it."""
    with lock_tournament(code, player_id) as locked:
        game = playable(locked, number, typed.between)
        if typed.agrees:
            reported = [said.outcome for said in locked.overview.reports.get(number, [])]
            outcome = next((each for each in reported if token_of(each) == typed.agrees), None)
            outcome = outcome or game.outcome
            if outcome is None:
                raise Refusal(_("That score has since been changed. Look at it again."), 409)
        elif typed.walkover is not None:
            locked.require_organiser()
            outcome = Outcome(typed.walkover, way=Way.WALKOVER)
        else:
            outcome = scores.outcome_of(typed.chicas, locked.overview.rules_of(game), sure)
        return submit(locked, game, outcome, sure, typed.replaces)


def submit(
    locked: LockedTournament, game: Game, outcome: Outcome, sure: Sure, replaces: str = ""
) -> str:
    """An organiser's word decides a game, and so do both sides' if they agree."""
    assert game.pair
    overview, result = locked.overview, Result(game.pair, outcome)
    sentence = {"result": labels.result_sentence(overview, result)}
    if game.outcome == outcome:
        return _("That result was already in. %(result)s") % sentence
    if game.outcome:
        _check_correction(locked, game, outcome, sure, replaces)
        before = Result(game.pair, game.outcome)
        locked.log(Happening.CORRECTED, result, before, game=game.number)
    elif locked.role.organises:
        locked.log(Happening.RECORDED, result, game=game.number)
    else:
        side = locked.role.side_in(game)
        theirs = [
            said.outcome for said in overview.reports.get(game.number, []) if said.side != side
        ]
        if outcome not in theirs:
            return _keep_report(locked, game, result, disputed=bool(theirs))
        locked.log(Happening.CONFIRMED, result, game=game.number)
    locked.apply(locked.ledger.with_outcome(game.number, outcome), sure, game.number)
    return _("Saved. %(result)s") % sentence


def reopen(code: str, player_id: UUID, number: int, between: str, sure: Sure) -> None:
    """Takes back a result, or the scores still to be confirmed, so that the game is played."""
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser()
        game, overview = playable(locked, number, between), locked.overview
        assert game.pair
        results = [Result(game.pair, said.outcome) for said in overview.reports.get(number, [])]
        if stored := locked.ledger.results.get(number):
            results = [stored]
        if not results:
            return
        message = _("Take this result back, so that the game is played again?")
        lines = [labels.result_sentence(overview, each) for each in results]
        ask(sure, ("reopen", results), message, _("Yes, go ahead"), lines)
        for each in results:
            locked.log(Happening.REOPENED, before=each, game=number)
        if stored:
            locked.apply(locked.ledger.with_outcome(number, None), sure, number)
        else:
            locked.drop_reports([number])
            notifications.untell(overview, overview.players_of(*game.pair))


def _check_correction(
    locked: LockedTournament, game: Game, outcome: Outcome, sure: Sure, replaces: str
) -> None:
    assert game.outcome
    standing = {"result": labels.outcome_sentence(locked.overview, game, game.outcome)}
    if not locked.role.organises:
        message = _(
            "This game already has a result, which only an organiser can change. %(result)s"
        )
        raise Refusal(message % standing, 409)
    if replaces != token_of(game.outcome):
        lines = [
            _("It stands as: %(result)s") % standing,
            _("Yours is: %(result)s")
            % {"result": labels.outcome_sentence(locked.overview, game, outcome)},
        ]
        message = _("This game already has another result. Replace it?")
        ask(sure, ("replace", game.outcome), message, _("Yes, replace it"), lines)


def _keep_report(locked: LockedTournament, game: Game, result: Result, disputed: bool) -> str:
    side = locked.role.side_in(game)
    assert side is not None
    earlier = [
        said.outcome for said in locked.overview.reports.get(game.number, []) if said.side == side
    ]
    if result.outcome not in earlier:
        values = {"outcome": msgspec.to_builtins(result.outcome), "by_stand_in": False}
        locked.tournament.reports.update_or_create(game=game.number, side=side, defaults=values)
        locked.log(Happening.REPORTED, result, game=game.number)
        notifications.untell(locked.overview, locked.overview.players_of(game.entrants[side]))
        notifications.tell(
            locked.overview,
            locked.overview.players_of(game.entrants[1 - side]),
            NoticeType.SCORE_TO_CONFIRM,
        )
        notifications.tell(
            locked.overview,
            locked.overview.organisers if disputed else (),
            NoticeType.GAME_TO_DECIDE,
        )
    if disputed:
        return _("Your rivals gave another score. If you cannot agree, the organiser decides.")
    # The page itself says what it waits for, and only for as long as that is so.
    return _("Your score has been sent.")

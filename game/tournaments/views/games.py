"""One game's page, and what its players and the organisers do there."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from game.rules.score_checks import OUTRIGHT, outright_endings
from game.tables.loaders import get_visible_match
from game.tables.models import Match
from game.tables.services.creation import NEW_TABLES
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.links import url
from game.web.types import Request

from ..competition.outcomes import Outcome, Way
from ..confirmations import Question
from ..forms import GameForm, ResultForm
from ..loaders import NoSuchTournament
from ..models import OnlineGame
from ..services import games, online, results, sheets
from .decorators import Visit, action, page_or_form, shown_again, visiting


@require_safe
@visiting
def game(visit: Visit, number: int) -> HttpResponse:
    form = ResultForm(initial=_as_typed(visit.overview.game(number).outcome))
    return visit.live("game", **_context(visit, number, form))


@page_or_form
@visiting
def result(visit: Visit, number: int) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.to("tournament-game", number)
    form = ResultForm(visit.request.POST)
    try:
        notice = results.report(visit.code, visit.player_id, number, form.typed(), visit.sure)
    except Refusal as refusal:
        # Beside the numbers, if there are any, so that the answer can also be to change them.
        question = refusal if isinstance(refusal, Question) and "a0" in form.data else None
        form.refused(question or shown_again(refusal))
        context = _context(visit, number, form) | {"question": question}
        return visit.render("game", form.status, **context)
    return visit.to(notice=notice)


@action("tournament-game")
def reopen(visit: Visit, number: int) -> None:
    results.reopen(visit.code, visit.player_id, number, _between(visit), visit.sure)


@action("tournament-game")
def play(visit: Visit, number: int) -> HttpResponse:
    NEW_TABLES.spend(visit.request)
    return redirect(
        url("table", online.play(visit.overview, visit.player_id, number, _between(visit)))
    )


@require_safe
def from_table(request: Request, code: str) -> HttpResponse:
    """The way from a table to its tournament, with a word on what the table is to it."""
    match = get_visible_match(request, code)
    table = OnlineGame.objects.filter(match=match).select_related("tournament").first()
    if table is None:
        raise NoSuchTournament
    visit = Visit(request, table.tournament)
    if not request.htmx:
        return visit.to()
    game = visit.overview.game(table.game) if table.is_open else None
    counted = match.code in visit.overview.replays.values()
    is_held = any(said.by_stand_in for said in visit.overview.reports.get(table.game, []))
    return visit.render("_from_table", game=game, counted=counted, is_held=is_held)


@action("tournament-game")
def keep_score(visit: Visit, number: int) -> HttpResponse:
    code = sheets.open_for_game(visit.code, visit.player_id, number, _between(visit))
    return redirect(url("sheet", code))


@action("tournament-game")
def call_off(visit: Visit, number: int) -> None:
    games.call_off(visit.code, visit.player_id, number, visit.sure)


def _between(visit: Visit) -> str:
    return str(clean_or_400(GameForm(visit.request.POST))["between"])


def _context(visit: Visit, number: int, form: ResultForm) -> dict[str, Any]:
    game = visit.overview.game(number)
    rules, replay = visit.overview.rules_of(game), visit.overview.replays.get(number)
    return {
        "game": game,
        "rules": rules,
        "endings": outright_endings(rules),
        "form": form,
        "question": None,
        # A match goes when the last of its players deletes their data.
        "replay": replay if replay and Match.objects.filter(code=replay).exists() else "",
    }


def _as_typed(outcome: Outcome | None) -> dict[str, Any]:
    """So that a correction begins from what is there."""
    fields: dict[str, Any] = {}
    for index, chica in enumerate(outcome.chicas if outcome and outcome.way == Way.PLAYED else ()):
        ending = f"{chica.ending}:{chica.winner}" if chica.ending in OUTRIGHT else ""
        fields |= {f"a{index}": chica.scores[0], f"b{index}": chica.scores[1]}
        fields[f"ending{index}"] = ending
    return fields

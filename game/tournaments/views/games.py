"""A game's page, and what its players and the organisers do there."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from game.rules.score_checks import outright_endings
from game.tables.loaders import get_visible_match
from game.tables.models import Match
from game.tables.services.creation import NEW_TABLES
from game.web.forms import clean_or_400
from game.web.types import Request

from ..confirmations import ConfirmationRequired
from ..forms import GameForm, ResultForm
from ..models import NoSuchTournament, OnlineGame
from ..services import games, online, results
from .decorators import TournamentContext, button_view, tournament_view


@require_safe
@tournament_view
def detail(ctx: TournamentContext, number: int) -> HttpResponse:
    form = ResultForm.for_outcome(ctx.overview.game(number).outcome)
    return ctx.render_polled("game", **_game_context(ctx, number, form))


@tournament_view
def result(ctx: TournamentContext, number: int) -> HttpResponse:
    if ctx.request.method != "POST":
        return ctx.redirect("tournament-game", number)
    form = ResultForm(ctx.request.POST)
    try:
        if form.is_valid():
            with form.catch_refusal():
                submitted = form.get_result()
                message = results.report(ctx.code, ctx.player_id, number, submitted, ctx.confirmed)
                return ctx.redirect(message=message)
    except ConfirmationRequired as confirmation:
        if "a0" not in form.data:
            raise
        # Asked beside the typed numbers, so that the user can also correct them.
        context = _game_context(ctx, number, form) | {"confirmation": confirmation}
        response = ctx.render("game", **context)
        response.status_code = 409
        return response
    return ctx.render("game", **_game_context(ctx, number, form))


@button_view("tournament-game")
def reopen(ctx: TournamentContext, number: int) -> None:
    results.reopen(ctx.code, ctx.player_id, number, get_pair_token(ctx), ctx.confirmed)


@button_view("tournament-game")
def play(ctx: TournamentContext, number: int) -> HttpResponse:
    NEW_TABLES.spend(ctx.request)
    code = online.get_or_open_table(ctx.overview, ctx.player_id, number, get_pair_token(ctx))
    return redirect("table", code)


@button_view("tournament-game")
def call_off(ctx: TournamentContext, number: int) -> None:
    games.call_off(ctx.code, ctx.player_id, number, ctx.confirmed)


@require_safe
def from_table(request: Request, code: str) -> HttpResponse:
    """Redirects from a table to its tournament. For HTMX, says whether the match counts."""
    match = get_visible_match(request, code)
    row = OnlineGame.objects.filter(match=match).select_related("tournament").first()
    if row is None:
        raise NoSuchTournament
    ctx = TournamentContext(request, row.tournament)
    if not request.htmx:
        return ctx.redirect()
    return ctx.render(
        "_after_game" if "next_step" in request.GET else "_table_status",
        game=ctx.overview.game(row.game) if row.is_open else None,
        counted=match.code in ctx.overview.replays.values(),
        by_stand_in=any(each.by_stand_in for each in ctx.overview.reports.get(row.game, [])),
    )


def get_pair_token(ctx: TournamentContext) -> str:
    return str(clean_or_400(GameForm(ctx.request.POST))["between"])


def _game_context(ctx: TournamentContext, number: int, form: ResultForm) -> dict[str, object]:
    game = ctx.overview.game(number)
    rules, replay = ctx.overview.rules_for(game), ctx.overview.replays.get(number)
    return {
        "game": game,
        "rules": rules,
        "endings": outright_endings(rules),
        "form": form,
        "confirmation": None,
        # A match is deleted when the last of its players deletes their data.
        "replay": replay if replay and Match.objects.filter(code=replay).exists() else "",
    }

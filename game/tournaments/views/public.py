"""The pages that anyone with a tournament's link can read."""

from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from .. import exports
from ..event_log import describe_events
from ..overview import SPECTATOR
from .decorators import TournamentContext, tournament_view

LINES_PER_PAGE = 100


@require_safe
@tournament_view
def detail(ctx: TournamentContext) -> HttpResponse:
    return _render_board(ctx, "tournament")


@require_safe
@tournament_view
def television(ctx: TournamentContext) -> HttpResponse:
    return _render_board(ctx, "television")


@require_safe
@tournament_view
def printable(ctx: TournamentContext) -> HttpResponse:
    return ctx.render("print", round=ctx.query["round"])


@require_safe
@tournament_view
def champion(ctx: TournamentContext) -> HttpResponse:
    ledger = ctx.overview.ledger
    return ctx.render("champion") if ledger and ledger.champion else ctx.redirect()


@require_safe
@tournament_view
def log(ctx: TournamentContext) -> HttpResponse:
    events = ctx.tournament.events.order_by("-pk")
    page = Paginator(events, LINES_PER_PAGE).get_page(ctx.query["page"])
    return ctx.render("log", page=page, lines=describe_events(ctx.overview, page))


@require_safe
@tournament_view
def state(ctx: TournamentContext) -> HttpResponse:
    return JsonResponse(exports.to_json(ctx.overview))


@require_safe
@tournament_view
def results(ctx: TournamentContext) -> HttpResponse:
    name = slugify(ctx.tournament.title) or ctx.code
    return HttpResponse(
        exports.to_csv(ctx.overview, ";" if ctx.query["semicolons"] else ","),
        "text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


def _render_board(ctx: TournamentContext, template: str) -> HttpResponse:
    """All spectators get the same answer to a poll, so it is compressed only once."""
    request, round = ctx.request, ctx.query["round"]
    has_news = request.htmx and ctx.query["stamp"] != ctx.board.stamp
    if has_news and ctx.role == SPECTATOR and "gzip" in request.headers.get("Accept-Encoding", ""):
        body = ctx.board.gzipped(f"tournaments/_{template}.html", round)
        return HttpResponse(body, headers={"Content-Encoding": "gzip"})
    return ctx.render_polled(template, round=round)

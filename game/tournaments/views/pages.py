"""What anyone with a tournament's link can read."""

from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from .. import exports
from ..cache import ON_PAPER
from ..log import lines_of
from .decorators import Visit, visiting

LINES_A_PAGE = 100


@require_safe
@visiting
def tournament(visit: Visit) -> HttpResponse:
    return visit.watched("tournament")


@require_safe
@visiting
def television(visit: Visit) -> HttpResponse:
    return visit.watched("television")


@require_safe
@visiting
def printable(visit: Visit) -> HttpResponse:
    return visit.render("print", round=visit.look["round"] or ON_PAPER)


@require_safe
@visiting
def champion(visit: Visit) -> HttpResponse:
    ledger = visit.overview.ledger
    return visit.render("champion") if ledger and ledger.podium else visit.to()


@require_safe
@visiting
def log(visit: Visit) -> HttpResponse:
    changes = visit.overview.tournament.changes.order_by("-pk")
    page = Paginator(changes, LINES_A_PAGE).get_page(visit.look["page"])
    return visit.render("log", page=page, lines=lines_of(visit.overview, page))


@require_safe
@visiting
def state(visit: Visit) -> HttpResponse:
    return JsonResponse(exports.state_of(visit.overview))


@require_safe
@visiting
def results(visit: Visit) -> HttpResponse:
    name = slugify(visit.overview.tournament.title) or visit.code
    return HttpResponse(
        exports.spreadsheet_of(visit.overview, ";" if visit.look["semicolons"] else ","),
        "text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )

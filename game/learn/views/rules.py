"""The rules pages and the page about the bots."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.tables.forms import RulesForm
from game.tables.loaders import get_visible_match
from game.web.forms import clean_or_400
from game.web.types import Request

from ..examples import Rulebook
from ..links import link_to, rules_query


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    chosen = clean_or_400(RulesForm(request.GET))["rules"]
    form = rules_query(chosen)
    context = {"rulebook": Rulebook(chosen), "form": form, "page_url": link_to("rules", form)}
    return render(request, "learn/rules.html", context | {"sandbox_url": link_to("sandbox", form)})


@require_safe
def table_rules(request: Request, code: str) -> HttpResponse:
    match = get_visible_match(request, code)
    sandbox = link_to("sandbox", rules_query(match.ruleset))
    context = {"rulebook": Rulebook(match.ruleset), "code": match.code, "sandbox_url": sandbox}
    template = "_rules_panel.html" if request.htmx else "table_rules.html"
    return render(request, f"learn/{template}", context)


@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/bots.html")

"""The sandbox's two pages. A bad value is named, and the form keeps all the others."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.rules import count_piles
from game.web.links import shareable
from game.web.types import Request
from game.words.counts import award_sentence

from ..examples import MESA_CARDS
from ..forms import CaptureForm, CountForm, SandboxForm
from ..links import link_to, rules_query
from ..sandbox import (
    SandboxPosition,
    describe_claim,
    describe_ending,
    describe_ronda_bonus,
    explain_play,
)


@require_safe
def captures(request: Request) -> HttpResponse:
    form = CaptureForm(request.GET)
    context: dict[str, Any] = {"cards": MESA_CARDS, "reasons": explain_play}
    context |= {"claim_sentence": describe_claim, "on_a_ronda": describe_ronda_bonus}
    if form.is_valid():
        names = ("mesa", "card", "last", "score", "rules")
        context["case"] = SandboxPosition(*(form.cleaned_data[name] for name in names))
        context["last_is_gone"] = form.last_is_gone
    return _render_page(request, "sandbox", form, context)


@require_safe
def count(request: Request) -> HttpResponse:
    form = CountForm(request.GET)
    context: dict[str, Any] = {}
    if form.is_valid():
        asked = form.cleaned_data
        piles, scores = (asked["pile"], asked["pile2"]), (asked["score"], asked["score2"])
        counted = count_piles(piles, scores, asked["dealer"] - 1, asked["rules"])
        totals = scores[0] + counted.points(0), scores[1] + counted.points(1)
        context = {
            "awards": [(award, award_sentence(award, counted)) for award in counted.awards],
            "totals": totals,
            "ending": describe_ending(totals, asked["rules"]),
        }
    return _render_page(request, "calculator", form, context)


def _render_page(
    request: Request, name: str, form: SandboxForm, context: dict[str, Any]
) -> HttpResponse:
    here = link_to(name, {key: value for key, value in form.query.items() if value})
    rules = rules_query(form.cleaned_data["rules"])
    context |= {"page": name, "form": form.query, "problems": form.problems, "here": here}
    context |= {
        "link": shareable(request, here),
        "tabs": {tab: link_to(tab, rules) for tab in ("sandbox", "calculator")},
    }
    # htmx would not show the explanation that comes with an error status.
    status = 400 if form.problems and not request.htmx else 200
    return render(request, f"learn/{name}.html", context, status=status)

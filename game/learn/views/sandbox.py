"""The capture sandbox and the count calculator."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.rules import count_piles
from game.web.links import in_my_language, shareable
from game.web.types import Request
from game.words.counts import award_sentence

from ..examples import MESA_CARDS, build_position, get_examples
from ..forms import CaptureForm, CountForm, SandboxForm
from ..links import link_to, rules_query
from ..sandbox import (
    describe_claim,
    describe_ending,
    describe_ronda_bonus,
    explain_play,
    get_forbidden_additions,
)


@require_safe
def captures(request: Request) -> HttpResponse:
    form = CaptureForm(request.GET)
    context: dict[str, Any] = {"cards": MESA_CARDS}
    if form.is_valid():
        names = ("rules", "card", "mesa", "last", "score")
        position = build_position(*(form.cleaned_data[name] for name in names))
        context |= {
            "examples": get_examples(position),
            "missing_examples": get_examples(position, missing=True),
            "claims": position.claims,
            "forbidden_additions": get_forbidden_additions(position),
            "last_is_gone": form.last_is_gone,
            "explain_play": explain_play,
            "describe_claim": describe_claim,
            "describe_ronda_bonus": describe_ronda_bonus,
        }
    return _render_page(request, "sandbox", form, context)


@require_safe
def count(request: Request) -> HttpResponse:
    form = CountForm(request.GET)
    context: dict[str, Any] = {}
    if form.is_valid():
        data = form.cleaned_data
        piles, scores = (data["pile"], data["pile2"]), (data["score"], data["score2"])
        counted = count_piles(piles, scores, data["dealer"] - 1, data["rules"])
        totals = scores[0] + counted.points(0), scores[1] + counted.points(1)
        context = {
            "awards": [(award, award_sentence(award, counted)) for award in counted.awards],
            "totals": totals,
            "ending": describe_ending(totals, data["rules"]),
        }
    return _render_page(request, "calculator", form, context)


def _render_page(
    request: Request, name: str, form: SandboxForm, context: dict[str, Any]
) -> HttpResponse:
    page_url = link_to(name, {key: value for key, value in form.query.items() if value})
    rules = rules_query(form.cleaned_data["rules"])
    context |= {
        "page": name,
        "form": form.query,
        "errors": [message for errors in form.errors.values() for message in errors],
        "page_url": page_url,
        "share_url": in_my_language(shareable(request, page_url)),
        "tabs": {tab: link_to(tab, rules) for tab in ("sandbox", "calculator")},
    }
    # htmx ignores the body of an error response, so it gets status 200.
    status = 200 if request.htmx else form.status
    return render(request, f"learn/{name}.html", context, status=status)

"""The sandbox's two pages. A bad value is named, and the form keeps all the others."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.players.links import shareable
from game.players.refusals import Refusal
from game.rules import DECK, RANKS, Ruleset, count_piles
from game.rules.ruleset import CLASICO
from game.rules.scoring import WINNING_SCORE
from game.tables.choices import chosen_number, chosen_rules
from game.tables.count_words import award_sentence
from game.tables.rendering import number_in

from ..examples import MESA_CARDS
from ..links import link_to, rules_query
from ..sandbox import OPENING_POSITION, Case, ranks_in, reasons

T = TypeVar("T")


@dataclass
class _Form:
    """Reads a query field by field, and remembers each as its link will write it."""

    query: QueryDict
    values: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def attempt(self, read: Callable[[], T], fallback: T) -> T:
        try:
            return read()
        except Refusal as refusal:
            self.problems.append(refusal.message)
            return fallback

    def ranks(self, name: str, most: int) -> str:
        self.values[name] = self.attempt(lambda: ranks_in(self.query, name, most), "")
        return self.values[name]

    def number(self, name: str, what: str, most: int, default: int) -> int:
        self.values[name] = self.query.get(name, "").strip() or str(default)
        number = number_in(self.values, name)
        if number is None or number > most:
            message = _("%(what)s must be a whole number from 0 to %(most)s.")
            self.problems.append(message % {"what": what, "most": most})
            return default
        return number

    def score(self, name: str) -> int:
        return self.number(name, _("A score"), WINNING_SCORE - 1, 0)

    def rules(self) -> Ruleset:
        rules = self.attempt(lambda: chosen_rules(self.query), CLASICO)
        self.values |= rules_query(rules)
        return rules


@require_safe
def captures(request: HttpRequest) -> HttpResponse:
    form = _Form(request.GET)
    if not request.GET.keys() & {"mesa", "card"}:
        form.query = OPENING_POSITION.copy()
        form.query.update(request.GET)
    mesa, card, last = form.ranks("mesa", len(RANKS)), form.ranks("card", 1), form.ranks("last", 1)
    case = Case(mesa, card, last, form.score("score"), form.rules())
    if not form.problems and not card:
        form.problems.append(_("Choose the card to play."))
    if not form.problems and last not in mesa:
        form.problems.append(_("The last card played must be on the mesa."))
    context = {"case": case, "cards": MESA_CARDS, "reasons": reasons}
    return _page(request, "sandbox", form, case.rules, context)


@require_safe
def count(request: HttpRequest) -> HttpResponse:
    form, deck = _Form(request.GET), len(DECK)
    piles = form.number("pile", _("A pile"), deck, 22), form.number("pile2", _("A pile"), deck, 15)
    scores, rules = (form.score("score"), form.score("score2")), form.rules()
    dealer = form.attempt(lambda: chosen_number(request.GET, "dealer", (1, 2), 2), 2)
    form.values["dealer"] = str(dealer)
    if not form.problems and sum(piles) > deck:
        message = _("Those piles hold %(cards)s cards, and the deck has only %(deck)s.")
        form.problems.append(message % {"cards": sum(piles), "deck": deck})
    counted = count_piles(piles, scores, dealer - 1, rules)
    context = {
        "awards": [(award, award_sentence(award, counted)) for award in counted.awards],
        "totals": [score + counted.points(side) for side, score in enumerate(scores)],
        "goal": WINNING_SCORE,
    }
    return _page(request, "calculator", form, rules, context)


def _page(
    request: HttpRequest, name: str, form: _Form, rules: Ruleset, context: dict[str, Any]
) -> HttpResponse:
    here = link_to(name, {key: value for key, value in form.values.items() if value})
    context |= {"page": name, "form": form.values, "problems": form.problems, "here": here}
    context |= {
        "link": shareable(request, here),
        "tabs": {tab: link_to(tab, rules_query(rules)) for tab in ("sandbox", "calculator")},
    }
    # htmx would not show the explanation that comes with an error status.
    status = 400 if form.problems and "HX-Request" not in request.headers else 200
    return render(request, f"learn/{name}.html", context, status=status)

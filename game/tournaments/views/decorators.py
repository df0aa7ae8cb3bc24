"""What every view of a tournament shares: who is looking, and how an action is answered."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from game.players.identity import get_player_id
from game.players.throttling import RateLimit
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.links import qr_code, shareable, url
from game.web.types import Request

from .. import labels
from ..cache import Board, board_of, overview_of
from ..confirmations import Question, Sure, token_of
from ..forms import LookForm
from ..loaders import tournament_at
from ..models import Tournament
from ..overview import NOBODY, Overview, Role

CHANGES = RateLimit("tournament-changes", per_player=300, per_ip=6000, seconds=300)

View = Callable[..., HttpResponse]
page_or_form = require_http_methods(["GET", "HEAD", "POST"])


@dataclass
class Visit:
    request: Request
    tournament: Tournament

    @cached_property
    def board(self) -> Board:
        return board_of(self.tournament)

    @property
    def code(self) -> str:
        return self.tournament.code

    @property
    def player_id(self) -> UUID:
        return get_player_id(self.request)

    @property
    def sure(self) -> Sure:
        return self.request.POST.getlist("sure")

    @cached_property
    def overview(self) -> Overview:
        return overview_of(self.tournament)

    @property
    def role(self) -> Role:
        return self.overview.role_of(self.player_id)

    @cached_property
    def look(self) -> dict[str, Any]:
        return clean_or_400(LookForm(self.request.GET))

    def to(self, name: str = "tournament", *args: object, notice: str = "") -> HttpResponse:
        if notice:
            messages.info(self.request, notice)
        return redirect(url(name, self.code, *args))

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        context |= {
            "board": self.board,
            "overview": self.overview,
            "role": self.role,
            "player_id": self.player_id,
            "link": shareable(self.request, url("tournament", self.code)),
            "labels": labels,
            "token_of": token_of,
            "qr_code": qr_code,
        }
        return render(self.request, f"tournaments/{template}.html", context, status=status)

    def live(self, template: str, **context: Any) -> HttpResponse:
        """The page or, for a page that looks again, its live part if that has changed."""
        if not self.request.htmx:
            return self.render(template, **context)
        if self.look["stamp"] == self.board.stamp:
            return HttpResponse(status=204)
        return self.render(f"_{template}", **context)

    def watched(self, template: str) -> HttpResponse:
        """As `live`. All who only watch get the same bytes, which are packed once."""
        asked, round = self.request.headers, self.look["round"]
        is_news = self.request.htmx and self.look["stamp"] != self.board.stamp
        if is_news and self.role == NOBODY and "gzip" in asked.get("Accept-Encoding", ""):
            body = self.board.gzipped(f"tournaments/_{template}.html", round)
            return HttpResponse(body, headers={"Content-Encoding": "gzip"})
        return self.live(template, round=round)


def asking(request: Request, question: Question, back: str) -> HttpResponse:
    """The same form again, hidden, with a button that adds the yes."""
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    context = {"question": question, "fields": fields, "back": back}
    return render(request, "tournaments/question.html", context, status=question.status)


def visiting(view: Callable[..., HttpResponse]) -> View:
    """Gives the view a Visit in place of the request and the code."""

    @wraps(view)
    def wrapped(request: Request, code: str, **path: Any) -> HttpResponse:
        tournament = tournament_at(code)
        if request.method == "POST":
            CHANGES.spend(request, tournament.code)
        visit = Visit(request, tournament)
        try:
            return view(visit, **path)
        except Question as question:
            return asking(request, question, url("tournament", visit.code))

    return wrapped


def action(back: str = "tournament") -> Callable[[Callable[..., HttpResponse | None]], View]:
    """A button on the page called `back`, which says why if the moment for it has passed."""

    def decorate(act: Callable[..., HttpResponse | None]) -> View:
        @page_or_form
        @visiting
        @wraps(act)
        def view(visit: Visit, **path: Any) -> HttpResponse:
            notice = ""
            try:
                # A question stays at this address, so a reload or Back may come here too.
                if visit.request.method == "POST" and (response := act(visit, **path)):
                    return response
            except Refusal as refusal:
                if refusal.status != 409 or isinstance(refusal, Question):
                    raise
                notice = refusal.message
            return visit.to(back, *path.values(), notice=notice)

        return view

    return decorate


def shown_again(refusal: Refusal) -> Refusal:
    """For a form that keeps what was typed. A question has a page of its own."""
    if isinstance(refusal, Question) or refusal.status == 403:
        raise refusal
    return refusal

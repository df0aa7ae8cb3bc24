"""What the views of one tournament share: loading it, rendering, and confirmations."""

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
from ..cache import Board, get_board, get_overview
from ..confirmations import ConfirmationRequired, Confirmed, make_token
from ..forms import PollForm
from ..live_games import get_live_games
from ..models import Tournament
from ..overview import Overview, Role

CHANGES = RateLimit("tournament-changes", per_player=300, per_ip=6000, seconds=300)

View = Callable[..., HttpResponse]
require_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@dataclass
class TournamentContext:
    """A request together with the tournament that its URL names."""

    request: Request
    tournament: Tournament

    @property
    def code(self) -> str:
        return self.tournament.code

    @property
    def player_id(self) -> UUID:
        return get_player_id(self.request)

    @property
    def confirmed(self) -> Confirmed:
        return self.request.POST.getlist("sure")

    @cached_property
    def board(self) -> Board:
        return get_board(self.tournament)

    @cached_property
    def overview(self) -> Overview:
        return get_overview(self.tournament)

    @property
    def role(self) -> Role:
        return self.overview.get_role(self.player_id)

    @cached_property
    def begun_games(self) -> set[int]:
        return self.overview.begun_games(get_live_games(self.tournament))

    @cached_property
    def query(self) -> dict[str, Any]:
        return clean_or_400(PollForm(self.request.GET))

    def redirect(self, name: str = "tournament", *args: object, message: str = "") -> HttpResponse:
        if message:
            messages.info(self.request, message)
        return redirect(url(name, self.code, *args))

    def render(self, template: str, **context: Any) -> HttpResponse:
        status = context["form"].status if "form" in context else 200
        context |= {
            "board": self.board,
            "overview": self.overview,
            "role": self.role,
            "player_id": self.player_id,
            "link": shareable(self.request, url("tournament", self.code)),
            "labels": labels,
            "make_token": make_token,
            "qr_code": qr_code,
        }
        return render(self.request, f"tournaments/{template}.html", context, status=status)

    def render_polled(self, template: str, **context: Any) -> HttpResponse:
        """The whole page or, for a poll, only its partial template if something has changed."""
        if not self.request.htmx:
            return self.render(template, **context)
        if self.query["stamp"] == self.board.stamp:
            return HttpResponse(status=204)
        return self.render(f"_{template}", **context)


def render_confirmation(
    request: Request, confirmation: ConfirmationRequired, cancel_url: str
) -> HttpResponse:
    """A page that posts the same data again, with the confirmation's token added."""
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    context = {"confirmation": confirmation, "fields": fields, "cancel_url": cancel_url}
    return render(request, "tournaments/confirm.html", context, status=409)


def tournament_view(view: View) -> View:
    """Calls the view with a TournamentContext in place of the request and the code.

    GET is always allowed: a refused form stays at its URL, where Back or a reload may come again.
    """

    @require_get_or_post
    @wraps(view)
    def wrapped(request: Request, code: str, **kwargs: Any) -> HttpResponse:
        tournament = Tournament.objects.get_by_code(code)
        if request.method == "POST":
            CHANGES.spend(request, tournament.code)
        try:
            return view(TournamentContext(request, tournament), **kwargs)
        except ConfirmationRequired as confirmation:
            return render_confirmation(request, confirmation, tournament.get_absolute_url())

    return wrapped


def button_view(page: str = "tournament") -> Callable[[Callable[..., HttpResponse | None]], View]:
    """For a button on the URL named `page`. A conflict (409) is shown there as a message."""

    def decorate(view: Callable[..., HttpResponse | None]) -> View:
        @tournament_view
        @wraps(view)
        def wrapped(ctx: TournamentContext, **kwargs: Any) -> HttpResponse:
            try:
                response = view(ctx, **kwargs) if ctx.request.method == "POST" else None
            except Refusal as refusal:
                if refusal.status != 409:
                    raise
                return ctx.redirect(page, *kwargs.values(), message=refusal.message)
            return response or ctx.redirect(page, *kwargs.values())

        return wrapped

    return decorate

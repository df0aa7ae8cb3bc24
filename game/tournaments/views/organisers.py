"""Creating a tournament, and the pages that only its organisers use."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.players.identity import get_or_create_player, get_player_id
from game.players.throttling import RateLimit
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400, posted
from game.web.types import Request

from .. import labels
from ..competition.fixtures import MAX_ENTRANTS, MIN_ENTRANTS, make_plan
from ..forms import (
    DraftForm,
    DrawForm,
    NewTournamentForm,
    SigningUpForm,
    TitleForm,
    TournamentSettingsForm,
)
from ..lists import Reading
from ..models import Tournament
from ..overview import entrant_count
from ..services import draws, tournaments
from .decorators import (
    CHANGES,
    TournamentContext,
    button_view,
    require_get_or_post,
    tournament_view,
)

NEW_TOURNAMENTS = RateLimit("tournaments", per_player=20, per_ip=200, seconds=3600)
# Whoever types a list with one finger asks for its reading after every letter.
READINGS = RateLimit("tournament-readings", per_player=800, per_ip=6000, seconds=300)
MAX_LISTED = 20
SLIPS_PER_PAGE = 24
# Notices travel in a cookie.
MAX_NOTES = 3


@require_get_or_post
def index(request: Request) -> HttpResponse:
    form = NewTournamentForm(posted(request))
    read = _read(form) if form.is_bound else {}
    if form.is_valid() and not form.cleaned_data["check"]:
        with form.catch_refusal():
            CHANGES.spend(request)
            return _create(request, form, read["reading"])
    mine = Tournament.objects.for_player(get_player_id(request)).order_by("-updated_at")[
        :MAX_LISTED
    ]
    context = {"form": form, "mine": mine, "labels": labels, "reading": None, **read}
    return render(request, "tournaments/index.html", context, status=form.status)


@require_POST
def reading(request: Request) -> HttpResponse:
    """How the list is read so far, while it is being typed."""
    READINGS.spend(request)
    return render(request, "tournaments/_reading.html", _read(DraftForm(request.POST)))


def _read(form: DraftForm) -> dict[str, Any]:
    form.is_valid()
    data = form.cleaned_data
    pairs = data.get("seats") != 2
    found = form.reading(pairs)
    count, plan = entrant_count(found.lineups), None
    if "format" in data and MIN_ENTRANTS <= count <= MAX_ENTRANTS:
        plan = make_plan(data["format"], count, data["third_place"])
    return {"reading": found, "pairs": pairs, "count": count, "plan": plan, "labels": labels}


def _create(request: Request, form: NewTournamentForm, found: Reading) -> HttpResponse:
    data = form.cleaned_data
    if found.problems:
        raise Refusal(found.problems[0])
    if len(found.lineups) == 1 and not data["signing_up"]:
        raise Refusal(_("A tournament needs at least two entrants, each on a line of its own."))
    NEW_TOURNAMENTS.spend(request)
    tournament = tournaments.create(
        get_or_create_player(request).id,
        found.lineups,
        title=data["title"],
        seats=data["seats"],
        signing_up=data["signing_up"] or not found.lineups,
        **form.get_options(),
    )
    show_list_notes(request, found)
    return redirect(tournament)


def show_list_notes(request: Request, found: Reading) -> None:
    """What was left out of a list that has been taken, and what in it is worth a look."""
    for note in found.remarks[:MAX_NOTES]:
        messages.info(request, note)


@button_view()
def start(ctx: TournamentContext) -> None:
    data = clean_or_400(DrawForm(ctx.request.POST))
    draws.draw(ctx.code, ctx.player_id, data["in_order"], data["draws"], ctx.confirmed)


@tournament_view
def settings(ctx: TournamentContext) -> HttpResponse:
    ctx.role.require_organiser()
    form: TitleForm = TournamentSettingsForm.for_tournament(ctx.tournament)
    if (data := posted(ctx.request)) is not None:
        form = TournamentSettingsForm(data) if "format" in data else TitleForm(data)
    if form.is_valid():
        with form.catch_refusal():
            options = form.get_options() if isinstance(form, TournamentSettingsForm) else {}
            title = form.cleaned_data["title"]
            tournaments.update(ctx.code, ctx.player_id, ctx.confirmed, title, **options)
            return ctx.redirect(message=_("Saved."))
    title_only = draws.has_begun(ctx.overview) or not isinstance(form, TournamentSettingsForm)
    return ctx.render("settings", form=form, title_only=title_only)


@button_view()
def signing_up(ctx: TournamentContext) -> None:
    is_open = clean_or_400(SigningUpForm(ctx.request.POST))["signing_up"]
    tournaments.set_signing_up(ctx.code, ctx.player_id, is_open)


@button_view()
def delete(ctx: TournamentContext) -> HttpResponse:
    tournaments.delete(ctx.code, ctx.player_id, ctx.confirmed)
    messages.info(ctx.request, _("The tournament has been deleted."))
    return redirect("tournaments")


@require_safe
@tournament_view
def slips(ctx: TournamentContext) -> HttpResponse:
    """Each entrant's private link, to print and cut out."""
    ctx.role.require_organiser()
    entrants = [each for each in ctx.overview.entrants.values() if not each.lineup.alone]
    return ctx.render("slips", page=Paginator(entrants, SLIPS_PER_PAGE).get_page(ctx.query["page"]))


@tournament_view
def join(ctx: TournamentContext, key: str) -> HttpResponse:
    if ctx.role.is_organiser:
        return ctx.redirect()
    tournaments.check_organiser_key(ctx.overview, key)
    if ctx.request.method != "POST":
        return ctx.render("organiser_invitation")
    tournaments.add_organiser(ctx.code, get_or_create_player(ctx.request).id, key)
    return ctx.redirect(message=_("You are now an organiser."))


@button_view()
def take_over(ctx: TournamentContext) -> HttpResponse:
    tournaments.add_organiser(ctx.code, get_or_create_player(ctx.request).id, None)
    return ctx.redirect(message=_("You are now an organiser."))

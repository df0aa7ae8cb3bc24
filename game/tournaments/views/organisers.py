"""Creating a tournament, and the pages that only its organisers use."""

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
from ..forms import (
    DrawForm,
    NewTournamentForm,
    OrganiserForm,
    PreviewListForm,
    SigningUpForm,
    TitleForm,
    TournamentSettingsForm,
)
from ..importer.forms import EntrantListForm
from ..models import Tournament
from ..services import draws, tournaments
from .decorators import (
    CHANGES,
    TournamentContext,
    button_view,
    require_get_or_post,
    tournament_view,
)

NEW_TOURNAMENTS = RateLimit("tournaments", per_player=20, per_ip=200, seconds=3600)
# Someone who types slowly asks for a preview after every letter.
PREVIEWS = RateLimit("tournament-previews", per_player=800, per_ip=6000, seconds=300)
MAX_LISTED = 20
SLIPS_PER_PAGE = 24
# Messages are stored in a cookie, which has little room.
MAX_NOTES = 3


@require_get_or_post
def index(request: Request) -> HttpResponse:
    form = NewTournamentForm(posted(request), request.FILES or None)
    if form.is_valid() and not form.cleaned_data["check"]:
        with form.catch_refusal():
            CHANGES.spend(request)
            return _create(request, form)
    own = Tournament.objects.for_player(get_player_id(request)).order_by("-updated_at")
    context = {"form": form, "tournaments": own[:MAX_LISTED], "labels": labels}
    return render(request, "tournaments/index.html", context, status=form.status)


@require_POST
def preview_list(request: Request) -> HttpResponse:
    """Shows how the list is read, while it is being typed."""
    PREVIEWS.spend(request)
    form = PreviewListForm(request.POST, request.FILES)
    form.full_clean()
    return render(request, "tournaments/_list_update.html", {"form": form, "labels": labels})


def _create(request: Request, form: NewTournamentForm) -> HttpResponse:
    data, lineups = form.cleaned_data, form.get_lineups()
    if len(lineups) == 1 and not data["signing_up"]:
        message = _("A tournament needs at least two entrants, each on a line of its own.")
        raise Refusal(message, field="entrants")
    NEW_TOURNAMENTS.spend(request)
    tournament = tournaments.create(
        get_or_create_player(request).id,
        lineups,
        title=data["title"],
        seats=data["seats"],
        signing_up=data["signing_up"] or not lineups,
        **form.get_options(),
    )
    show_list_notes(request, form)
    return redirect(tournament)


def show_list_notes(request: Request, form: EntrantListForm) -> None:
    """Only for a list that was saved without a preview, which would have shown the notes."""
    if form.cleaned_data["reviewed"] != form.review_token:
        for note in form.found.notes[:MAX_NOTES]:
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
            title, seen = form.cleaned_data["title"], form.cleaned_data["seen"]
            tournaments.update(ctx.code, ctx.player_id, title, options, seen, ctx.confirmed)
            return ctx.redirect(message=_("Saved."))
    title_only = bool(ctx.begun_games) or not isinstance(form, TournamentSettingsForm)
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


@button_view("tournament-settings")
def remove_organiser(ctx: TournamentContext) -> HttpResponse:
    organiser_id = clean_or_400(OrganiserForm(ctx.request.POST))["organiser"]
    tournaments.remove_organiser(ctx.code, ctx.player_id, organiser_id, ctx.confirmed)
    # Not to the settings, which someone who has stepped down may not open.
    return ctx.redirect(message=_("An organiser was removed."))


@button_view()
def take_over(ctx: TournamentContext) -> HttpResponse:
    tournaments.add_organiser(ctx.code, get_or_create_player(ctx.request).id, None)
    return ctx.redirect(message=_("You are now an organiser."))

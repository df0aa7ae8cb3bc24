"""The list of entrants, signing up, joining by a private link, and each entrant's page."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.players.identity import get_or_create_player, get_player
from game.players.throttling import RateLimit
from game.web.exceptions import Refusal
from game.web.forms import Form, posted

from ..forms import AddEntrantsForm, PlaceForm, RenameForm, SignUpForm
from ..services import decisions, entrants
from .decorators import TournamentContext, button_view, tournament_view
from .organisers import show_list_notes

SIGN_UPS = RateLimit("sign-ups", per_player=20, per_ip=600, seconds=600)


@tournament_view
def index(ctx: TournamentContext) -> HttpResponse:
    overview, data = ctx.overview, posted(ctx.request)
    if data is not None:
        ctx.role.require_organiser()
    files, pairs = ctx.request.FILES or None, ctx.tournament.in_pairs
    form = AddEntrantsForm(data, files, pairs=pairs, entered=overview.lineups)
    if form.is_valid() and not form.cleaned_data["check"]:
        with form.catch_refusal():
            lineups, place = form.get_lineups(), form.cleaned_data["place"]
            if not lineups:
                raise Refusal(_("Type at least one entrant."), field="entrants")
            if place is None and not ctx.begun_games:
                entrants.add(ctx.code, ctx.player_id, lineups, ctx.confirmed)
            else:
                decisions.add_latecomer(ctx.code, ctx.player_id, lineups, place, ctx.confirmed)
            show_list_notes(ctx.request, form)
            return ctx.redirect()
    places = decisions.get_latecomer_places(overview, ctx.begun_games)
    return ctx.render("entrants", form=form, places=places, has_begun=bool(ctx.begun_games))


@tournament_view
def sign_up(ctx: TournamentContext) -> HttpResponse:
    if ctx.role.entrant is not None:
        return ctx.redirect()
    form = SignUpForm(posted(ctx.request), initial={"name": _player_name(ctx)})
    if form.is_valid():
        with form.catch_refusal():
            SIGN_UPS.spend(ctx.request, ctx.code)
            lineup = form.get_lineup(ctx.tournament.in_pairs)
            entrants.sign_up(ctx.code, get_or_create_player(ctx.request).id, lineup)
            return ctx.redirect()
    if not form.is_bound and not ctx.tournament.accepts_sign_ups:
        return ctx.redirect(message=_("Signing up has closed. Ask the organiser to add you."))
    return ctx.render("sign_up", form=form)


@tournament_view
def join(ctx: TournamentContext, key: str) -> HttpResponse:
    """An entrant's private link. It sends a player who has already joined to the main page."""
    entrant = entrants.get_entrant_by_key(ctx.overview, key)
    if ctx.role.entrant == entrant.number:
        return ctx.redirect()
    form = PlaceForm(posted(ctx.request), initial={"name": _player_name(ctx)})
    if form.is_valid():
        with form.catch_refusal():
            player_id = get_or_create_player(ctx.request).id
            position, name = form.cleaned_data["position"], form.cleaned_data["name"]
            entrants.take_place(ctx.code, player_id, key, position, name)
            return ctx.redirect()
    return ctx.render("join", form=form, entrant=entrant)


@require_safe
@tournament_view
def detail(ctx: TournamentContext, number: int) -> HttpResponse:
    return _render_entrant(ctx, number, Form())


@tournament_view
def rename(ctx: TournamentContext, number: int) -> HttpResponse:
    form = RenameForm(posted(ctx.request))
    if form.is_valid():
        with form.catch_refusal():
            data = form.cleaned_data
            names = data["first"], data["second"]
            entrants.rename(
                ctx.code, ctx.player_id, number, data["team"], names, data["seen"], ctx.confirmed
            )
            return ctx.redirect("tournament-entrant", number)
    return _render_entrant(ctx, number, form)


@tournament_view
def replace_player(ctx: TournamentContext, number: int) -> HttpResponse:
    form = PlaceForm(posted(ctx.request))
    if form.is_valid():
        with form.catch_refusal():
            entrants.replace_player(
                ctx.code, ctx.player_id, number, **form.cleaned_data, confirmed=ctx.confirmed
            )
            message = _("The place is free. The new player takes it with the private link.")
            return ctx.redirect("tournament-entrant", number, message=message)
    return _render_entrant(ctx, number, form)


@button_view("tournament-entrant")
def remove(ctx: TournamentContext, number: int) -> HttpResponse:
    entrants.remove(ctx.code, ctx.player_id, number, ctx.confirmed)
    return ctx.redirect()


@button_view("tournament-entrant")
def withdraw(ctx: TournamentContext, number: int) -> None:
    entrants.withdraw(ctx.code, ctx.player_id, number, ctx.confirmed)


@button_view("tournament-entrant")
def reinstate(ctx: TournamentContext, number: int) -> None:
    entrants.reinstate(ctx.code, ctx.player_id, number, ctx.confirmed)


def _render_entrant(ctx: TournamentContext, number: int, form: Form) -> HttpResponse:
    """`form` is the one that was submitted, if any. The page has several."""
    overview = ctx.overview
    entrant = overview.entrant(number)
    is_renaming = form.is_bound and isinstance(form, RenameForm)
    return ctx.render(
        "entrant",
        entrant=entrant,
        form=form,
        rename_form=form if is_renaming else RenameForm.for_lineup(entrant.lineup),
        place_form=PlaceForm(),
        may_remove=not overview.ledger or (ctx.role.is_organiser and not ctx.begun_games),
    )


def _player_name(ctx: TournamentContext) -> str:
    player = get_player(ctx.request)
    return player.name if player else ""

"""The organiser's pages for the seeds, the ties and the length of each round."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from game.web.forms import posted

from ..competition.standings import TieDecision
from ..forms import RoundChicasForm, SeedsForm, SwapSeedsForm, TieForm
from ..services import decisions
from .decorators import TournamentContext, tournament_view


@tournament_view
def seeds(ctx: TournamentContext) -> HttpResponse:
    ctx.role.require_organiser()
    if not (ledger := ctx.overview.ledger):
        return ctx.redirect(message=_("The draw has not been made yet."))
    data = posted(ctx.request)
    is_swap = data is not None and "first" in data
    swap_form = SwapSeedsForm(data if is_swap else None, order=ledger.order)
    seeds_form = SeedsForm(None if is_swap else data, order=ledger.order)
    form = swap_form if is_swap else seeds_form
    if form.is_valid():
        with form.catch_refusal():
            moves, seen = form.cleaned_data["moves"], form.cleaned_data["seen"]
            decisions.reorder(ctx.code, ctx.player_id, moves, seen, ctx.confirmed)
            return ctx.redirect(message=_("Saved."))
    movable = decisions.get_movable_entrants(ctx.overview, ctx.begun_games)
    return ctx.render(
        "seeds", form=form, swap_form=swap_form, seeds_form=seeds_form, movable=movable
    )


@tournament_view
def ties(ctx: TournamentContext) -> HttpResponse:
    ctx.role.require_organiser()
    form = TieForm(posted(ctx.request))
    if form.is_valid():
        with form.catch_refusal():
            data = form.cleaned_data
            decision = TieDecision(data["order"], data["method"])
            decisions.settle_tie(ctx.code, ctx.player_id, decision, data["seen"], ctx.confirmed)
            return ctx.redirect(message=_("Saved."))
    ledger = ctx.overview.ledger
    return ctx.render("ties", form=form, ties=ledger.unbroken_ties if ledger else [])


@tournament_view
def rounds(ctx: TournamentContext) -> HttpResponse:
    ctx.role.require_organiser()
    if not ctx.overview.ledger:
        return ctx.redirect(message=_("The draw has not been made yet."))
    form = RoundChicasForm(posted(ctx.request), current=ctx.overview.chicas_by_round)
    if form.is_valid():
        with form.catch_refusal():
            chicas, seen = form.cleaned_data["chicas"], form.cleaned_data["seen"]
            decisions.set_round_chicas(ctx.code, ctx.player_id, chicas, seen, ctx.confirmed)
            return ctx.redirect(message=_("Saved."))
    begun = decisions.get_begun_rounds(ctx.overview, ctx.begun_games)
    return ctx.render("rounds", form=form, begun=begun)

"""Making a tournament, and what only its organisers do."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.players.identity import get_or_create_player, get_player_id
from game.players.throttling import RateLimit
from game.web.codes import normalize_code
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.types import Request

from .. import labels
from ..competition.fixtures import FEWEST_ENTRANTS, MOST_ENTRANTS, plan_of
from ..forms import DraftForm, DrawForm, NewTournamentForm, SettingsForm, SigningUpForm, TitleForm
from ..lists import Reading
from ..models import KEY_LENGTH
from ..overview import field_size
from ..player_data import tournaments_of
from ..services import draws, tournaments
from .decorators import CHANGES, Visit, action, page_or_form, shown_again, visiting

NEW_TOURNAMENTS = RateLimit("tournaments", per_player=20, per_ip=200, seconds=3600)
# Whoever types a list with one finger asks for its reading after every letter.
READINGS = RateLimit("tournament-readings", per_player=800, per_ip=6000, seconds=300)
LISTED = 20
SLIPS_A_PAGE = 24
# Notices travel in a cookie.
MOST_NOTES = 3


@page_or_form
def index(request: Request) -> HttpResponse:
    form, read = NewTournamentForm(request.POST if request.method == "POST" else None), {}
    if form.is_bound:
        try:
            CHANGES.spend(request)
            read = _read(form)
            if not form.cleaned_data["check"]:
                return _create(request, form, read["reading"])
        except Refusal as refusal:
            form.refused(refusal)
    mine = tournaments_of(get_player_id(request)).order_by("-updated_at")[:LISTED]
    context = {"form": form, "mine": mine, "labels": labels, "reading": None, **read}
    return render(request, "tournaments/index.html", context, status=form.status)


@require_POST
def reading(request: Request) -> HttpResponse:
    """How the list is read so far, while it is being typed."""
    READINGS.spend(request)
    return render(request, "tournaments/_reading.html", _read(DraftForm(request.POST)))


def _read(form: DraftForm) -> dict[str, Any]:
    form.is_valid()
    asked = form.cleaned_data
    pairs = asked.get("seats") != 2
    found = form.reading(pairs)
    count, plan = field_size(found.entries), None
    if "format" in asked and FEWEST_ENTRANTS <= count <= MOST_ENTRANTS:
        plan = plan_of(asked["format"], count, asked["third_place"])
    return {"reading": found, "pairs": pairs, "count": count, "plan": plan, "labels": labels}


def _create(request: Request, form: NewTournamentForm, found: Reading) -> HttpResponse:
    asked = form.accepted()
    if found.problems:
        raise Refusal(found.problems[0])
    if len(found.entries) == 1 and not asked["signing_up"]:
        raise Refusal(_("A tournament needs at least two entrants, each on a line of its own."))
    NEW_TOURNAMENTS.spend(request)
    tournament = tournaments.create(
        get_or_create_player(request).id,
        found.entries,
        title=asked["title"],
        seats=asked["seats"],
        signing_up=asked["signing_up"] or not found.entries,
        **form.play(),
    )
    tell_of(request, found)
    return redirect(tournament)


def tell_of(request: Request, found: Reading) -> None:
    """What was left out of a list that has been taken, and what in it is worth a look."""
    for note in found.remarks[:MOST_NOTES]:
        messages.info(request, note)


@action()
def start(visit: Visit) -> None:
    asked = clean_or_400(DrawForm(visit.request.POST))
    draws.draw(visit.code, visit.player_id, asked["in_order"], asked["draws"], visit.sure)


@page_or_form
@visiting
def settings(visit: Visit) -> HttpResponse:
    _require_organiser(visit)
    form: TitleForm = SettingsForm.of(visit.overview.tournament)
    if visit.request.method == "POST":
        data = visit.request.POST
        form = SettingsForm(data) if "format" in data else TitleForm(data)
        try:
            play = form.play() if isinstance(form, SettingsForm) else {}
            tournaments.change(
                visit.code, visit.player_id, visit.sure, form.accepted()["title"], **play
            )
            return visit.to(notice=_("Saved."))
        except Refusal as refusal:
            form.refused(shown_again(refusal))
    is_fixed = draws.has_begun(visit.overview) or not isinstance(form, SettingsForm)
    return visit.render("settings", form.status, form=form, is_fixed=is_fixed)


@action()
def signing_up(visit: Visit) -> None:
    is_open = clean_or_400(SigningUpForm(visit.request.POST))["signing_up"]
    tournaments.set_signing_up(visit.code, visit.player_id, is_open)


@action()
def delete(visit: Visit) -> HttpResponse:
    tournaments.delete(visit.code, visit.player_id, visit.sure)
    messages.info(visit.request, _("The tournament has been deleted."))
    return redirect("tournaments")


@require_safe
@visiting
def slips(visit: Visit) -> HttpResponse:
    """Each entrant's private link, to print and cut out."""
    _require_organiser(visit)
    entrants = [each for each in visit.overview.entrants.values() if not each.entry.alone]
    return visit.render(
        "slips", page=Paginator(entrants, SLIPS_A_PAGE).get_page(visit.look["page"])
    )


@page_or_form
@visiting
def join(visit: Visit, key: str) -> HttpResponse:
    if visit.role.organises:
        return visit.to()
    tournaments.check_organiser_key(visit.overview, normalize_code(key)[:KEY_LENGTH])
    if visit.request.method != "POST":
        return visit.render("organise")
    tournaments.join(
        visit.code, get_or_create_player(visit.request).id, normalize_code(key)[:KEY_LENGTH]
    )
    return visit.to(notice=_("You are now an organiser."))


@action()
def take_over(visit: Visit) -> HttpResponse:
    tournaments.join(visit.code, get_or_create_player(visit.request).id, None)
    return visit.to(notice=_("You are now an organiser."))


def _require_organiser(visit: Visit) -> None:
    if not visit.role.organises:
        raise Refusal(_("Only an organiser can do that."), 403)

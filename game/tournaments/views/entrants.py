"""The list of entrants, the ways onto it, and each entrant's page."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.players.identity import get_or_create_player, get_player
from game.players.throttling import RateLimit
from game.web.codes import normalize_code
from game.web.exceptions import Refusal
from game.web.forms import Form

from ..forms import ListForm, NamesForm, PlaceForm, SignUpForm
from ..models import KEY_LENGTH
from ..services import draws, entrants
from .decorators import Visit, action, page_or_form, shown_again, visiting
from .organising import tell_of

SIGN_UPS = RateLimit("sign-ups", per_player=20, per_ip=600, seconds=600)


@page_or_form
@visiting
def index(visit: Visit) -> HttpResponse:
    form, overview, found = ListForm(), visit.overview, None
    if visit.request.method == "POST":
        form = ListForm(visit.request.POST)
        found = form.reading(overview.tournament.in_pairs, overview.entries)
        try:
            if found.problems or not found.entries:
                raise Refusal(" ".join(found.problems) or _("Type at least one entrant."))
            entrants.add(visit.code, visit.player_id, found.entries, visit.sure)
            tell_of(visit.request, found)
            return visit.to()
        except Refusal as refusal:
            form.refused(shown_again(refusal))
    may_add = visit.role.organises and not draws.has_begun(overview)
    return visit.render("entrants", form.status, form=form, may_add=may_add, reading=found)


@page_or_form
@visiting
def sign_up(visit: Visit) -> HttpResponse:
    request, tournament = visit.request, visit.overview.tournament
    if visit.role.entrant is not None:
        return visit.to()
    form = SignUpForm(initial={"name": _known_name(visit)})
    if request.method == "POST":
        form = SignUpForm(request.POST)
        try:
            entry = form.entry(tournament.in_pairs)
            SIGN_UPS.spend(request, visit.code)
            entrants.sign_up(visit.code, get_or_create_player(request).id, entry)
            return visit.to()
        except Refusal as refusal:
            form.refused(refusal)
    elif tournament.order or not tournament.signing_up:
        return visit.to(notice=_("Signing up has closed. Ask the organiser to add you."))
    return visit.render("sign_up", form.status, form=form)


@page_or_form
@visiting
def join(visit: Visit, key: str) -> HttpResponse:
    """An entrant's private link. For its players it then leads to their next game."""
    invited = entrants.invited_by(visit.overview, normalize_code(key)[:KEY_LENGTH])
    if visit.role.entrant == invited.number:
        return visit.to()
    form = PlaceForm()
    if visit.request.method == "POST":
        form = PlaceForm(visit.request.POST)
        try:
            asked = form.accepted()
            player = get_or_create_player(visit.request).id
            entrants.take_place(visit.code, player, invited.key, asked["position"], asked["name"])
            return visit.to()
        except Refusal as refusal:
            form.refused(refusal)
    return visit.render("join", form.status, form=form, entrant=invited, known=_known_name(visit))


@require_safe
@visiting
def entrant(visit: Visit, number: int) -> HttpResponse:
    return _entrant_page(visit, number, Form())


@page_or_form
@visiting
def rename(visit: Visit, number: int) -> HttpResponse:
    if visit.request.method == "POST":
        form = NamesForm(visit.request.POST)
        try:
            asked = form.accepted()
            names = asked["first"], asked["second"]
            entrants.rename(visit.code, visit.player_id, number, asked["team"], names)
        except Refusal as refusal:
            return _entrant_page(visit, number, form.refused(shown_again(refusal)))
    return visit.to("tournament-entrant", number)


@page_or_form
@visiting
def replace_player(visit: Visit, number: int) -> HttpResponse:
    notice = ""
    if visit.request.method == "POST":
        form = PlaceForm(visit.request.POST)
        try:
            entrants.replace_player(visit.code, visit.player_id, number, **form.accepted())
            notice = _("The place is free. The new player takes it with the private link.")
        except Refusal as refusal:
            return _entrant_page(visit, number, form.refused(shown_again(refusal)))
    return visit.to("tournament-entrant", number, notice=notice)


@action("tournament-entrant")
def remove(visit: Visit, number: int) -> HttpResponse:
    entrants.remove(visit.code, visit.player_id, number, visit.sure)
    return visit.to()


@action("tournament-entrant")
def withdraw(visit: Visit, number: int) -> None:
    entrants.withdraw(visit.code, visit.player_id, number, visit.sure)


@action("tournament-entrant")
def bring_back(visit: Visit, number: int) -> None:
    entrants.bring_back(visit.code, visit.player_id, number, visit.sure)


def _entrant_page(visit: Visit, number: int, form: Form) -> HttpResponse:
    may_remove = not visit.overview.ledger or (
        visit.role.organises and not draws.has_begun(visit.overview)
    )
    entrant = visit.overview.entrant(number)
    return visit.render("entrant", form.status, entrant=entrant, form=form, may_remove=may_remove)


def _known_name(visit: Visit) -> str:
    player = get_player(visit.request)
    return player.name if player else ""

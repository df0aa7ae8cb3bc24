from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.accounts.models import Account
from game.accounts.services import account_of
from game.players import permissions
from game.players.identity import get_player_id
from game.players.locking import lock_players
from game.tables.loaders import get_finished_match
from game.tables.services.creation import NEW_TABLES
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.types import Request

from . import bot_matches, leaderboards
from .forms import LeaderboardChoiceForm, RatedMatchForm, SeatsForm
from .models import Rating, RatingChange
from .scale import ESTABLISHED, SCALES


def required_account(request: HttpRequest) -> Account:
    if account := account_of(request):
        return account
    raise Refusal(
        _("A rating needs an account. Make one on your profile: it takes ten seconds."), 403
    )


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    seats, account = clean_or_400(SeatsForm(request.GET))["seats"], account_of(request)
    own = next(
        each
        for each in leaderboards.standings(get_player_id(request))
        if each.rating.seats == seats
    )
    context = {
        "seats": seats,
        "account": account,
        "own": own,
        "unfinished": account and bot_matches.unfinished(account),
        "scale": SCALES[seats],
        "board": [] if settings.FAMILY_ONLY else leaderboards.leaderboard(seats),
        "needs": {
            "matches": ESTABLISHED,
            "people": leaderboards.AGAINST_PEOPLE,
            "days": leaderboards.ACTIVE.days,
        },
    }
    return render(request, "ratings/index.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    account, asked = required_account(request), clean_or_400(RatedMatchForm(request.POST))
    NEW_TABLES.spend(request)
    seats = asked["seats"]
    level = asked["level"] or SCALES[seats].nearest_level(
        Rating.objects.for_player(account.pk)[seats].rating
    )
    return redirect(bot_matches.begin(account, seats, level))


@require_POST
def listing(request: HttpRequest) -> HttpResponse:
    account, listed = (
        required_account(request),
        clean_or_400(LeaderboardChoiceForm(request.POST))["listed"],
    )
    if listed:
        permissions.admit(account.player, account.username)
        if account.hidden:
            raise Refusal(_("Whoever runs this site has hidden your username from strangers."), 403)
    with transaction.atomic():
        lock_players(account.pk)
        Rating.objects.create_missing(account.pk)
        Rating.objects.filter(player=account.pk).update(listed=listed)
    shown = _("You will be on the leaderboards as %(name)s.") % {"name": account.username}
    messages.info(request, shown if listed else _("You are off the leaderboards."))
    return redirect("ratings")


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    permissions.require_public_site()
    account = Account.objects.by_username(username)
    if account is None or not account.has_public_profile:
        raise Refusal(_("There is no player by that name."), 404)
    context = {
        "account": account,
        "is_own": account.pk == get_player_id(request),
        "standings": leaderboards.standings(account.pk),
        "matches": leaderboards.latest_matches(account.pk),
    }
    return render(request, "ratings/profile.html", context)


@require_safe
def change(request: Request, code: str) -> HttpResponse:
    """What the match did to the visitor's rating, for its result."""
    if not request.htmx:
        return redirect("ratings")
    own = RatingChange.objects.filter(
        match=get_finished_match(request, code), rating__player=get_player_id(request)
    )
    return render(request, "ratings/_change.html", {"change": own.select_related("rating").first()})

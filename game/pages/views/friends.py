from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.circles import seating
from game.notifications.views import get_notices_context
from game.players.identity import get_player_id
from game.tournaments.models import Tournament
from game.web.forms import clean_or_400

from .. import friend_results
from ..forms import ListsForm

MAX_TOURNAMENTS = 5


@require_safe
def friends(request: HttpRequest) -> HttpResponse:
    """The player's circles, the people whom they have played, and their tournaments."""
    player_id = get_player_id(request)
    page = clean_or_400(ListsForm(request.GET))["friends"] or 1
    context = {
        "circles": seating.circles_with_people(player_id),
        "friends": friend_results.with_friends(player_id, page),
        "tournaments": Tournament.objects.for_player(player_id).order_by("-updated_at")[
            :MAX_TOURNAMENTS
        ],
        **get_notices_context(request, request.path),
    }
    return render(request, "pages/friends.html", context)

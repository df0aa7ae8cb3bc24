from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.circles.seating import circles_with_people
from game.daily.history import get_history
from game.learn.progress import get_progress
from game.lobby.last_options import PLAY
from game.lobby.level_suggestion import suggest_level
from game.lobby.listings import get_open_tables, get_unfinished_matches
from game.notifications.views import get_notices_context
from game.pairing.models import Seek
from game.pairing.services import others_looking
from game.players.identity import get_player_id
from game.rules import Position

EXAMPLE = Position(hand=("7o",), mesa=("3e", "4b", "Jc", "Qe")).validate("7o:3e+4b")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player_id = get_player_id(request)
    seek = Seek.objects.filter(player=player_id).first()
    context = {
        "player_id": player_id,
        "example": EXAMPLE,
        "run": suggest_level(player_id),
        "chosen": PLAY.recall(request),
        "progress": get_progress(request),
        "daily": get_history(player_id),
        "unfinished": get_unfinished_matches(player_id),
        "open_tables": get_open_tables(player_id),
        "circles": circles_with_people(player_id)[:1],
        "seek": seek,
        "looking": others_looking(player_id, seek.party if seek else "").count(),
        **get_notices_context(request, request.path),
    }
    return render(request, "pages/home.html", context)

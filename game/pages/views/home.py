from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.daily.history import history_of
from game.learn.progress import progress_of
from game.lobby.last_options import PLAY
from game.lobby.level_suggestion import run_of
from game.lobby.listings import open_tables, unfinished_matches
from game.notifications.views import calls_for
from game.pairing.models import Seek
from game.pairing.services import others_looking
from game.players.identity import guest_id
from game.rules import Position

EXAMPLE = Position(hand=("7o",), mesa=("3e", "4b", "Jc", "Qe")).validate("7o:3e+4b")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    guest = guest_id(request)
    seek = Seek.objects.filter(player=guest).first()
    context = {
        "guest": guest,
        "example": EXAMPLE,
        "run": run_of(guest),
        "chosen": PLAY.recall(request),
        "progress": progress_of(request),
        "daily": history_of(guest),
        "unfinished": unfinished_matches(guest),
        "open_tables": open_tables(guest),
        "seek": seek,
        "looking": others_looking(guest, seek.party if seek else "").count(),
        **calls_for(request, request.path),
    }
    return render(request, "pages/home.html", context)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.learn.progress import get_progress
from game.players.identity import get_player_id

from ..progress_report import build_report
from ..recommendations import recommend


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    report = build_report(get_player_id(request))
    context = {"report": report, "recommendation": recommend(report, get_progress(request))}
    return render(request, "pages/progress.html", context)

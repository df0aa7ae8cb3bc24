from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from game.players.preferences import get_preferences
from game.tables.views.responses import mark_table_update
from game.web.forms import posted
from game.web.types import Request
from game.words.decks import DECKS

from ..drill import HANDS, RANKS_ASKED, Drill
from ..forms import DrillForm


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    return redirect(Drill.new().url)


@require_safe
def watch(request: Request, hand: int, deal: int) -> HttpResponse:
    """With `play`, htmx gets the deal to animate, and a browser without scripts gets its list."""
    drill, is_watched = _get_drill(hand, deal), "play" in request.GET
    scene = drill.scene(DECKS[get_preferences(request).deck], is_watched)
    context = {"drill": drill, "scene": scene, "is_watched": is_watched}
    if request.htmx:
        return mark_table_update(render(request, "learn/_drill_watched.html", context))
    return render(request, "learn/drill_plays.html" if is_watched else "learn/drill.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def questions(request: HttpRequest, hand: int, deal: int) -> HttpResponse:
    drill = _get_drill(hand, deal)
    form = DrillForm(posted(request), ranks=drill.answers)
    if form.is_valid():
        given = form.cleaned_data
        right = sum(given[rank] == left for rank, left in drill.answers.items())
        context = {"drill": drill, "given": given, "right": right}
        return render(request, "learn/drill_result.html", context)
    return render(
        request, "learn/drill_questions.html", {"drill": drill, "form": form}, status=form.status
    )


def _get_drill(hand: int, deal: int) -> Drill:
    if hand >= HANDS or deal not in RANKS_ASKED:
        raise Http404
    return Drill(hand, deal)

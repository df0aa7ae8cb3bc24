from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.players.decks import DECKS
from game.players.preferences import preferences_of
from game.players.refusals import Refusal
from game.rules import RulesError
from game.rules.sentences import sentence
from game.tables.rendering import number_in

from ..classroom import Attempt
from ..course import LESSONS
from ..progress import progress_of


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {"lessons": LESSONS, "progress": progress_of(request)}
    return render(request, "learn/index.html", context)


@require_POST
def decline(request: HttpRequest) -> HttpResponse:
    response = HttpResponse() if "HX-Request" in request.headers else redirect("home")
    replace(progress_of(request), declined=True).keep(response)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, slug: str, number: int = 1, move: str = "") -> HttpResponse:
    """A step. Without JavaScript, what came of a move has an address too, which names the move."""
    if slug not in LESSONS or not 1 <= number <= len(LESSONS[slug].steps):
        raise Http404
    attempt = Attempt(LESSONS[slug], number)
    try:
        if request.method == "POST":
            return _answer(request, attempt.trying(request.POST.get("move", "")))
        return _show(request, attempt.trying(move) if move else attempt, "learn/lesson.html")
    except RulesError as error:
        reason = sentence(error, DECKS[preferences_of(request.COOKIES).deck].name)
        if "HX-Request" in request.headers:
            raise Refusal(reason) from None
        messages.warning(request, reason)
        return redirect(attempt.address)


def _answer(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    response: HttpResponse
    if "HX-Request" not in request.headers:
        response = redirect("lesson-move", attempt.lesson.slug, attempt.number, attempt.move)
    elif attempt.is_right:
        response = _show(request, attempt, "learn/_solved.html")
    else:
        response = _show(request, attempt, "learn/_coach.html")
        response.headers["HX-Reswap"] = "none"
        response.headers["HX-Trigger"] = "lesson:wrong"
    if attempt.is_right and attempt.ends_lesson:
        progress = progress_of(request)
        replace(progress, done=progress.done | {attempt.lesson.slug}).keep(response)
    return response


def _show(request: HttpRequest, attempt: Attempt, template: str) -> HttpResponse:
    scene = attempt.scene(preferences_of(request.COOKIES), number_in(request.GET, "seen"))
    context = {"attempt": attempt, "scene": scene, "lessons": LESSONS, "notice": ""}
    return render(request, template, context)

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import reswap, trigger_client_event

from game.players.preferences import get_preferences
from game.players.stale_forms import hidden_inputs
from game.rules import DECK, RulesError
from game.rules.error_messages import translate_error
from game.tables.forms import MoveForm, PageForm
from game.tables.views.responses import mark_table_update
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.types import Request
from game.words.decks import DECKS

from ..attempts import StepAttempt
from ..course import ALL_LESSONS, EYE_LESSON, LESSONS
from ..progress import get_progress
from ..strategy import STRATEGY_LESSONS


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "rules_lessons": [*LESSONS.values(), EYE_LESSON],
        "strategy_lessons": list(STRATEGY_LESSONS.values()),
        "progress": get_progress(request),
    }
    return render(request, "learn/index.html", context)


@require_POST
def decline(request: Request) -> HttpResponse:
    replace(get_progress(request), declined=True).save(request)
    return HttpResponse() if request.htmx else redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: Request, slug: str, number: int = 1, move: str = "") -> HttpResponse:
    """Shows a step. Without JavaScript, a POST redirects to a URL that includes the move."""
    if slug not in ALL_LESSONS or not 1 <= number <= len(ALL_LESSONS[slug].steps):
        raise Http404
    attempt = StepAttempt(ALL_LESSONS[slug], number)
    data = clean_or_400(MoveForm(request.POST))
    try:
        if request.method == "POST":
            return _respond_to_move(request, attempt.with_move(data["move"]))
        return _render_step(request, attempt.with_move(move) if move else attempt)
    except RulesError as error:
        reason = translate_error(error, DECKS[get_preferences(request).deck].name)
        if request.htmx:
            raise Refusal(reason) from None
        messages.warning(request, reason)
        if request.method != "POST":
            return redirect(attempt.url)
        return _render_step(request, attempt, picked=(data["card"], *data["take"]), status=400)


def _respond_to_move(request: Request, attempt: StepAttempt) -> HttpResponse:
    response: HttpResponse
    if not request.htmx:
        response = redirect("lesson-move", attempt.lesson.slug, attempt.number, attempt.move)
    elif attempt.is_right:
        response = mark_table_update(_render_step(request, attempt, "learn/_solved.html"))
    else:
        response = reswap(_render_step(request, attempt, "learn/_coach.html"), "none")
        trigger_client_event(response, "lesson:wrong")
    if attempt.is_right and attempt.ends_lesson:
        progress = get_progress(request)
        replace(progress, done=progress.done | {attempt.lesson.slug}).save(request)
    return response


def _render_step(
    request: HttpRequest,
    attempt: StepAttempt,
    template: str = "learn/lesson.html",
    picked: tuple[str, ...] = (),
    status: int = 200,
) -> HttpResponse:
    deck = DECKS[get_preferences(request).deck]
    scene = attempt.scene(deck, hidden_inputs(request), clean_or_400(PageForm(request.GET))["seen"])
    scene = replace(scene, picked=tuple(card for card in DECK if card in picked))
    return render(request, template, {"attempt": attempt, "scene": scene}, status=status)

"""The pages of "Practise your mistakes". Nothing about an attempt is stored."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, reswap, trigger_client_event

from game.players.stale_forms import hidden_inputs
from game.players.throttling import RateLimit
from game.rules import Card, RulesError
from game.rules.error_messages import translate_error
from game.tables.views.responses import mark_table_update
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.types import Request

from .forms import PracticeForm
from .graded_moves import get_current_graded_move
from .practice import PracticeAttempt, get_mistake_plies, get_practice_url
from .viewpoint import Viewpoint, get_viewpoint
from .views import Loader, ensure_review

PRACTICE_MOVES = RateLimit("practice-moves", per_player=30, per_ip=300, seconds=60)


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request, code: str, load: Loader) -> HttpResponse:
    """A POST requests the review. The page waits for it, and then leads to the first mistake."""
    viewpoint = _get_viewpoint(request, code, load)
    if request.method == "POST":
        ensure_review(request, viewpoint.source)
        return redirect(get_practice_url(viewpoint))
    review = viewpoint.source.review()
    if review and review.is_done:
        first = get_practice_url(viewpoint, 1)
        return HttpResponseClientRedirect(first) if request.htmx else redirect(first)
    context = {"viewpoint": viewpoint, "review": review, "path": get_practice_url(viewpoint)}
    return render(request, "replays/practice_start.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def mistake(request: Request, code: str, load: Loader, number: int) -> HttpResponse:
    """Shows a mistake, and a POST tries a move there. A number past the last shows the end."""
    viewpoint = _get_viewpoint(request, code, load)
    source, review = viewpoint.source, viewpoint.source.review()
    if not (review and review.is_done and number):
        return redirect(get_practice_url(viewpoint))
    plies = get_mistake_plies(source, review, viewpoint.seat)
    if number > len(plies):
        context = {
            "viewpoint": viewpoint,
            "count": len(plies),
            "first_url": get_practice_url(viewpoint, 1),
        }
        return render(request, "replays/practice_end.html", context)
    viewpoint = replace(viewpoint, step=source.replay.step_of_move(plies[number - 1] + 1))
    graded_move = get_current_graded_move(viewpoint, review)
    assert graded_move is not None
    attempt = PracticeAttempt(viewpoint, graded_move, number, len(plies))
    return _try_move(request, attempt) if request.method == "POST" else _render(request, attempt)


def _try_move(request: Request, attempt: PracticeAttempt) -> HttpResponse:
    form = PracticeForm(request.POST)
    data = clean_or_400(form)
    PRACTICE_MOVES.spend(request)
    try:
        attempt = attempt.with_answer() if data["answer"] else attempt.with_move(data["move"])
    except RulesError as error:
        reason = translate_error(error, attempt.mistake.deck.name)
        if request.htmx:
            raise Refusal(reason) from None
        messages.warning(request, reason)
        return _render(request, attempt, picked=form.picked_cards, status=400)
    if not request.htmx:
        return _render(request, attempt)
    if attempt.is_over:
        return mark_table_update(_render(request, attempt, "replays/_practice_solved.html"))
    response = reswap(_render(request, attempt, "replays/_practice_coach.html"), "none")
    return trigger_client_event(response, "lesson:wrong")


def _render(
    request: HttpRequest,
    attempt: PracticeAttempt,
    template: str = "replays/practice.html",
    picked: tuple[Card, ...] = (),
    status: int = 200,
) -> HttpResponse:
    scene = replace(attempt.scene(hidden_inputs(request)), picked=picked)
    return render(request, template, {"attempt": attempt, "scene": scene}, status=status)


def _get_viewpoint(request: HttpRequest, code: str, load: Loader) -> Viewpoint:
    """The seat is always in the URL, because a POST's `move` is a move here and not a position."""
    return get_viewpoint(request, load(request, code), request.GET)

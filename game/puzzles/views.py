from contextlib import suppress
from dataclasses import replace

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.daily import clock
from game.players.identity import get_or_create_player, get_player_id
from game.players.preferences import get_preferences
from game.players.stale_forms import hidden_inputs
from game.players.throttling import RateLimit
from game.rules import RulesError
from game.rules.error_messages import translate_error
from game.tables.scenes.tracker import count_ranks
from game.tables.views.responses import mark_table_update
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.links import in_my_language, shareable, url
from game.web.types import Request
from game.words.decks import DECKS

from . import services
from .catalogue import get_puzzles
from .explanations import THEME_NAMES
from .forms import PlaybackForm, PuzzleMoveForm, ThemeForm
from .lines import PuzzleTry
from .models import PuzzleAttempt, PuzzleRating
from .puzzle_page import PuzzlePage
from .scenes import build_puzzle_scene, get_narrator
from .selection import choose_next, get_daily_puzzle

PUZZLE_MOVES = RateLimit("puzzle-moves", per_player=400, per_ip=8000, seconds=600)


@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    theme = clean_or_400(ThemeForm(request.GET))["theme"]
    if chosen := choose_next(get_player_id(request), theme):
        return redirect(PuzzlePage(PuzzleTry(chosen), None, theme).url())
    if theme:
        messages.info(request, _("You have done every puzzle of that theme."))
        return redirect("puzzles")
    messages.info(request, _("You have done every puzzle. Those that you failed will come back."))
    return redirect("learn")


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    return redirect("puzzle", get_daily_puzzle(clock.today()).id)


@require_safe
def puzzle(request: Request, puzzle_id: str) -> HttpResponse:
    data = clean_or_400(PlaybackForm(request.GET))
    page = replace(
        _load_page(request, puzzle_id),
        wants_solution=data["solution"],
        wanted_step=data["step"],
        autoplay=data["autoplay"],
    )
    return _render(request, page, since=page.step - bool(data["animate"] and request.htmx))


@require_POST
def move(request: Request, puzzle_id: str) -> HttpResponse:
    PUZZLE_MOVES.spend(request)
    page, data = _load_page(request, puzzle_id), clean_or_400(PuzzleMoveForm(request.POST))
    before = page.tried
    try:
        if before.is_over or data["ply"] != len(before.plays):
            raise services.moved_on()
        after = before.after(data["move"])
        attempt = services.save_try(get_or_create_player(request).id, before, after)
    except RulesError as error:
        return _refuse(
            request, page, translate_error(error, DECKS[get_preferences(request).deck].name)
        )
    except Refusal as refusal:
        return _refuse(request, _load_page(request, puzzle_id), refusal.message)
    step = len(after.plays)
    page = replace(page, tried=after, attempt=attempt, wanted_step=step, autoplay=after.has_mistake)
    if request.htmx:
        return _render(request, page, since=len(before.plays))
    return redirect(page.step_url(step) if after.has_mistake else page.url())


@require_POST
def give_up(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    PUZZLE_MOVES.spend(request)
    page = _load_page(request, puzzle_id)
    if not page.tried.is_over:
        # A second tap finds the try already over, which is what it asked for.
        with suppress(Refusal):
            services.give_up(get_or_create_player(request).id, page.tried)
    return redirect(page.solution_url)


@require_POST
def try_again(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    PUZZLE_MOVES.spend(request)
    page = _load_page(request, puzzle_id)
    if page.tried.is_over:
        with suppress(Refusal):
            services.try_again(get_player_id(request), page.tried)
    return redirect(page.url())


def _load_page(request: HttpRequest, puzzle_id: str) -> PuzzlePage:
    if (stored := get_puzzles().get(puzzle_id)) is None:
        raise Refusal(_("There is no puzzle at this link."), 404)
    attempt = services.get_attempt(get_player_id(request), stored)
    theme = clean_or_400(ThemeForm(request.GET))["theme"]
    return PuzzlePage(services.get_current_try(attempt, stored), attempt, theme)


def _refuse(request: Request, page: PuzzlePage, reason: str) -> HttpResponse:
    if request.htmx:
        return _render(request, page, since=page.step, notice=reason)
    messages.warning(request, reason)
    return redirect(page.url())


def _render(request: Request, page: PuzzlePage, since: int, notice: str = "") -> HttpResponse:
    player_id, stored = get_player_id(request), page.tried.puzzle
    narrator = get_narrator(DECKS[get_preferences(request).deck])
    line, move_url = page.line[: page.step], page.url("puzzle-move")
    scene = build_puzzle_scene(page.tried, line, narrator, since, move_url, hidden_inputs(request))
    assert scene.view
    by_theme = (
        PuzzleAttempt.objects.finished_by(player_id)
        .order_by()
        .values_list("theme")
        .annotate(won=Count("pk", filter=Q(solved=True)), tried=Count("pk"))
    )
    rated = PuzzleRating.objects.filter(pk=stored.id).values_list("rating", flat=True).first()
    context = {
        "page": page,
        "scene": scene,
        "notice": notice,
        "rank_counts": count_ranks(scene.view),
        "rating": round(PuzzleAttempt.objects.skill_of(player_id).rating),
        "puzzle_rating": round(stored.estimate if rated is None else rated),
        "themes": THEME_NAMES,
        "results_by_theme": {theme: (won, tried) for theme, won, tried in by_theme},
        "share_link": in_my_language(shareable(request, url("puzzle", stored.id))),
    }
    if request.htmx:
        return mark_table_update(render(request, "puzzles/_update.html", context))
    return render(request, "puzzles/puzzle.html", context)

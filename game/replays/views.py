"""The replay pages. urls.py passes `load`, which fetches the match or upload and checks access."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.players.identity import get_or_create_player, get_player_id
from game.players.throttling import RateLimit
from game.rules import fingerprint
from game.tables.loaders import get_visible_match
from game.tables.scenes.seats import get_seat_names
from game.tables.services.creation import NEW_TABLES
from game.tables.views.responses import mark_table_update
from game.web.forms import posted
from game.web.links import shareable
from game.web.types import Request

from . import fairness
from .forms import UploadForm
from .graded_moves import get_current_graded_move, get_graded_moves
from .jobs import request_review
from .loaders import ReplaySource, get_upload_occupants
from .models import MAX_UPLOADS, Retry, Review, Upload
from .practice import get_practice_url
from .retries import open_retry
from .review_summary import summarize_review
from .scenes import build_scene, describe_outcome
from .viewpoint import Viewpoint, get_viewpoint

REVIEWS = RateLimit(
    "reviews",
    per_player=10,
    per_ip=60,
    seconds=600,
    message=gettext_noop("That is a lot of reviews at once. Wait a few minutes and ask again."),
)
UPLOADS = RateLimit("uploads", per_player=30, per_ip=200, seconds=600)

Loader = Callable[[HttpRequest, str], ReplaySource]


@require_safe
def replay(request: Request, code: str, load: Loader) -> HttpResponse:
    """Renders the whole page or, for htmx, only the table and its controls."""
    source = load(request, code)
    viewpoint, stored = get_viewpoint(request, source), source.review()
    context = {
        "viewpoint": viewpoint,
        "review": stored,
        "graded_move": get_current_graded_move(viewpoint, stored),
        "scene": build_scene(viewpoint, animated=bool(request.htmx) and viewpoint.is_animated),
        "outcome": describe_outcome(viewpoint),
        "share_url": shareable(request, viewpoint.link()),
    }
    if request.htmx:
        return mark_table_update(render(request, "replays/_step.html", context))
    return render(request, "replays/replay.html", context | _review_context(viewpoint, stored))


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: Request, code: str, load: Loader) -> HttpResponse:
    """A POST requests the review, and a GET shows its progress."""
    source = load(request, code)
    viewpoint, known = get_viewpoint(request, source), source.review()
    if request.method == "POST":
        ensure_review(request, source)
    elif request.htmx:
        return render(request, "replays/_progress.html", _review_context(viewpoint, known))
    return redirect(viewpoint.link() + "#review")


def ensure_review(request: HttpRequest, source: ReplaySource) -> None:
    known = source.review()
    if known is None or not (known.is_done or known.is_running):
        REVIEWS.spend(request)
        request_review(source)


@require_POST
def retry(request: HttpRequest, code: str, load: Loader) -> HttpResponse:
    viewpoint = get_viewpoint(request, load(request, code))
    NEW_TABLES.spend(request)
    match = open_retry(viewpoint, get_or_create_player(request))
    messages.info(request, _("The same cards, a second try. It does not count in your results."))
    return redirect(match)


@require_safe
def retried_moment(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(get_object_or_404(Retry, match=get_visible_match(request, code)).moment)


@require_safe
def fair_deal(request: HttpRequest, code: str, load: Loader) -> HttpResponse:
    source = load(request, code)
    seed, stocks = source.record.seed, fairness.get_stocks(source.record)
    context = {
        "source": source,
        "own_seat": source.seat_of(get_player_id(request)),
        "fingerprint": fingerprint(seed),
        "stocks": stocks,
        "program": fairness.build_program(seed, len(stocks)),
    }
    return render(request, "replays/fairness.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.catch_refusal():
            UPLOADS.spend(request)
            documents, skipped = form.read_records()
            saved = Upload.objects.add_for_player(get_or_create_player(request), documents)
            if len(saved) > 1:
                messages.success(request, _("Uploaded. The matches are listed under this form."))
            if skipped:
                counts = {"total": skipped + MAX_UPLOADS, "kept": MAX_UPLOADS}
                message = _("Your data holds %(total)s records. These are the latest %(kept)s.")
                messages.info(request, message % counts)
            return redirect(saved[0]) if len(saved) == 1 else redirect("upload")
    mine = Upload.objects.filter(player=get_player_id(request))
    context = {
        "form": form,
        "uploads": [(each, get_seat_names(get_upload_occupants(each))) for each in mine],
        "max_uploads": MAX_UPLOADS,
    }
    return render(request, "replays/upload.html", context, status=form.status)


def _review_context(viewpoint: Viewpoint, stored: Review | None) -> dict[str, Any]:
    graded_moves = get_graded_moves(viewpoint, stored)
    return {
        "viewpoint": viewpoint,
        "review": stored,
        "graded_moves": graded_moves,
        "practice_url": get_practice_url(viewpoint, 1),
        "summary": summarize_review(viewpoint, graded_moves) if stored and stored.is_done else None,
    }

"""The pages of a replay. `load` fetches the match or the upload, if the visitor may see it."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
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
from game.tables.views.decorators import mark_table_update
from game.web.exceptions import Refusal
from game.web.links import shareable
from game.web.types import Request

from . import fairness, uploads
from .forms import UploadForm
from .loaders import ReplaySource, get_upload_occupants
from .models import Retry, Review, Upload
from .retries import open_retry
from .review_summary import summarize_review
from .review_text import get_current_graded_move, get_graded_moves
from .reviews import first_ply, request_review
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
    """The whole page or, for a script that steps through it, the table and its controls."""
    source = load(request, code)
    watch, stored = get_viewpoint(request, source), source.review()
    context = {
        "watch": watch,
        "review": stored,
        "verdict": get_current_graded_move(watch, stored),
        "scene": build_scene(watch, animated=bool(request.htmx) and watch.is_animated),
        "outcome": describe_outcome(watch),
        "share_link": shareable(request, watch.link()),
    }
    if request.htmx:
        return mark_table_update(render(request, "replays/_step.html", context))
    return render(request, "replays/replay.html", context | _review_context(watch, stored))


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: Request, code: str, load: Loader) -> HttpResponse:
    """A POST asks for the review, and a GET tells how far it has got."""
    source = load(request, code)
    watch, known = get_viewpoint(request, source), source.review()
    if request.method == "POST":
        if known is None or not (known.is_done or known.is_running):
            REVIEWS.spend(request)
            request_review(source)
    elif request.htmx:
        return render(request, "replays/_progress.html", _review_context(watch, known))
    return redirect(watch.link() + "#review")


@require_POST
def retry(request: HttpRequest, code: str, load: Loader) -> HttpResponse:
    watch = get_viewpoint(request, load(request, code))
    NEW_TABLES.spend(request)
    match = open_retry(watch, get_or_create_player(request))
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
    form = UploadForm()
    if request.method == "POST":
        form = UploadForm(request.POST, request.FILES)
        try:
            UPLOADS.spend(request)
            brought = form.accepted()
        except Refusal as refusal:
            form.refused(refusal)
        else:
            kept = uploads.save_uploads(get_or_create_player(request), brought["documents"])
            if left_out := brought["left_out"]:
                counts = {"total": left_out + uploads.MAX_UPLOADS, "kept": uploads.MAX_UPLOADS}
                message = _("Your data holds %(total)s records. These are the latest %(kept)s.")
                messages.info(request, message % counts)
            return redirect(kept[0]) if len(kept) == 1 else redirect("upload")
    mine = Upload.objects.filter(player=get_player_id(request))
    context = {
        "form": form,
        "uploads": [(each, get_seat_names(get_upload_occupants(each))) for each in mine],
        "kept": uploads.MAX_UPLOADS,
        "kilobytes": settings.MAX_UPLOAD_BYTES // 1024,
    }
    return render(request, "replays/upload.html", context, status=form.status)


def _review_context(watch: Viewpoint, stored: Review | None) -> dict[str, Any]:
    """The review's panel. Once the review is done, it sums up the whole match."""
    verdicts, first = get_graded_moves(watch, stored), first_ply(watch.source)
    return {
        "watch": watch,
        "review": stored,
        "verdicts": verdicts,
        "first_ply": first,
        "report": summarize_review(watch, verdicts, first) if stored and stored.is_done else None,
    }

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
from game.tables.loaders import visible_match
from game.tables.scenes.seats import seat_names
from game.tables.services.creation import NEW_TABLES
from game.tables.views.decorators import as_update
from game.web.exceptions import Refusal
from game.web.links import shareable
from game.web.types import Request

from . import fairness, uploads
from .forms import UploadForm
from .loaders import Source, occupants_in
from .models import Retry, Review, Upload
from .retries import open_retry
from .review_summary import report_of
from .review_text import verdict_here, verdicts_of
from .reviews import first_ply, request_review
from .scenes import outcome_of, scene_for
from .viewpoint import Watching, watching

REVIEWS = RateLimit(
    "reviews",
    per_player=10,
    per_ip=60,
    seconds=600,
    message=gettext_noop("That is a lot of reviews at once. Wait a few minutes and ask again."),
)
UPLOADS = RateLimit("uploads", per_player=30, per_ip=200, seconds=600)

Loader = Callable[[HttpRequest, str], Source]


@require_safe
def replay(request: Request, code: str, load: Loader) -> HttpResponse:
    """The whole page or, for a script that steps through it, the table and its controls."""
    source = load(request, code)
    watch, stored = watching(request, source), source.review()
    context = {
        "watch": watch,
        "review": stored,
        "verdict": verdict_here(watch, stored),
        "scene": scene_for(watch, animated=bool(request.htmx) and watch.is_animated),
        "outcome": outcome_of(watch),
        "share_link": shareable(request, watch.link()),
    }
    if request.htmx:
        return as_update(render(request, "replays/_step.html", context))
    return render(request, "replays/replay.html", context | _study(watch, stored))


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: Request, code: str, load: Loader) -> HttpResponse:
    """A POST asks for the review, and a GET tells how far it has got."""
    source = load(request, code)
    watch, known = watching(request, source), source.review()
    if request.method == "POST":
        if known is None or not (known.is_done or known.is_running):
            REVIEWS.spend(request)
            request_review(source)
    elif request.htmx:
        return render(request, "replays/_progress.html", _study(watch, known))
    return redirect(watch.link() + "#review")


@require_POST
def retry(request: HttpRequest, code: str, load: Loader) -> HttpResponse:
    watch = watching(request, load(request, code))
    NEW_TABLES.spend(request)
    match = open_retry(watch, get_or_create_player(request))
    messages.info(request, _("The same cards, a second try. It does not count in your results."))
    return redirect(match)


@require_safe
def retried_moment(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(get_object_or_404(Retry, match=visible_match(request, code)).moment)


@require_safe
def fair_deal(request: HttpRequest, code: str, load: Loader) -> HttpResponse:
    source = load(request, code)
    seed, stocks = source.record.seed, fairness.stocks_of(source.record)
    context = {
        "source": source,
        "own_seat": source.seat_of(get_player_id(request)),
        "fingerprint": fingerprint(seed),
        "stocks": stocks,
        "program": fairness.program(seed, len(stocks)),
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
            kept = uploads.keep(get_or_create_player(request), brought["documents"])
            if left_out := brought["left_out"]:
                counts = {"total": left_out + uploads.KEPT, "kept": uploads.KEPT}
                message = _("Your data holds %(total)s records. These are the latest %(kept)s.")
                messages.info(request, message % counts)
            return redirect(kept[0]) if len(kept) == 1 else redirect("upload")
    mine = Upload.objects.filter(player=get_player_id(request))
    context = {
        "form": form,
        "uploads": [(each, seat_names(occupants_in(each))) for each in mine],
        "kept": uploads.KEPT,
        "kilobytes": settings.MAX_UPLOAD_BYTES // 1024,
    }
    return render(request, "replays/upload.html", context, status=form.status)


def _study(watch: Watching, stored: Review | None) -> dict[str, Any]:
    """The review's panel. Once the review is done, it sums up the whole match."""
    verdicts, first = verdicts_of(watch, stored), first_ply(watch.source)
    return {
        "watch": watch,
        "review": stored,
        "verdicts": verdicts,
        "first_ply": first,
        "report": report_of(watch, verdicts, first) if stored and stored.is_done else None,
    }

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

from game.players.guests import enrol, guest_id
from game.players.limits import Limit
from game.players.links import shareable
from game.players.refusals import Refusal
from game.rules import RulesError, fingerprint
from game.rules.sentences import sentence
from game.tables.loaders import visible_match
from game.tables.naming import seat_names
from game.tables.services.opening import NEW_TABLES

from . import fairness, uploads
from .models import Retry, Upload
from .report import report_of
from .retries import open_retry
from .reviews import request_review
from .sources import Source, sitters_in
from .staging import outcome_of, scene_for
from .verdicts import verdicts_of
from .watching import watching

REVIEWS = Limit(
    "reviews",
    per_guest=10,
    per_address=60,
    seconds=600,
    message=gettext_noop("That is a lot of reviews at once. Wait a few minutes and ask again."),
)
UPLOADS = Limit("uploads", per_guest=30, per_address=200, seconds=600)

Loader = Callable[[HttpRequest, str], Source]


@require_safe
def replay(request: HttpRequest, code: str, load: Loader) -> HttpResponse:
    """The whole page or, for a script that steps through it, the table and its controls."""
    context = _context(request, load(request, code))
    watch, is_step = context["watch"], "HX-Request" in request.headers
    context |= {
        "scene": scene_for(watch, animated=is_step and "animate" in request.GET),
        "outcome": outcome_of(watch),
        "share_link": shareable(request, watch.link()),
    }
    return render(request, "replays/_step.html" if is_step else "replays/replay.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, code: str, load: Loader) -> HttpResponse:
    """A POST asks for the review, and a GET tells how far it has got."""
    source = load(request, code)
    if request.method == "POST":
        known = source.review()
        if known is None or not (known.is_done or known.is_running):
            REVIEWS.spend(request)
            request_review(source)
    elif "HX-Request" in request.headers:
        return render(request, "replays/_progress.html", _context(request, source))
    return redirect(watching(request, source).link() + "#review")


@require_POST
def retry(request: HttpRequest, code: str, load: Loader) -> HttpResponse:
    watch = watching(request, load(request, code))
    NEW_TABLES.spend(request)
    match = open_retry(watch, enrol(request))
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
        "own_seat": source.seat_of(guest_id(request)),
        "fingerprint": fingerprint(seed),
        "stocks": stocks,
        "program": fairness.program(seed, len(stocks)),
    }
    return render(request, "replays/fairness.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    problem, status = "", 200
    if request.method == "POST":
        try:
            UPLOADS.spend(request)
            documents = uploads.documents_in(_content(request))
        except Refusal as refusal:
            problem, status = refusal.message, refusal.status
        except RulesError as error:
            problem, status = sentence(error), 400
        else:
            kept = uploads.keep(enrol(request), documents)
            return redirect(kept[0]) if len(kept) == 1 else redirect("upload")
    mine = Upload.objects.filter(player=guest_id(request))
    context = {
        "problem": problem,
        "pasted": request.POST.get("text", ""),
        "uploads": [(each, seat_names(sitters_in(each))) for each in mine],
        "kept": uploads.KEPT,
        "kilobytes": settings.MAX_REQUEST_BYTES // 1024,
    }
    return render(request, "replays/upload.html", context, status=status)


def _content(request: HttpRequest) -> bytes:
    if file := request.FILES.get("file"):
        return bytes(file.read())
    if text := request.POST.get("text", "").strip():
        # A chat app's marks for code come along when a record is copied from one.
        return text.strip("`").removeprefix("json").encode(errors="replace")
    raise Refusal(_("Choose a file, or paste a record."))


def _context(request: HttpRequest, source: Source) -> dict[str, Any]:
    watch, stored = watching(request, source), source.review()
    verdicts = verdicts_of(watch, stored)
    report = report_of(watch, verdicts) if stored and stored.is_done else None
    return {"watch": watch, "review": stored, "verdicts": verdicts, "report": report}

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.accounts.models import Account
from game.players import permissions
from game.players.identity import get_or_create_player, get_player_id
from game.players.models import Block
from game.players.throttling import RateLimit
from game.tables.loaders import get_visible_match
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400
from game.web.types import Request

from . import reports
from .blocks import blocked_by
from .forms import ConductForm, UnblockForm
from .models import MAX_TEXT, Reason

REPORTS = RateLimit("reports", per_player=20, per_ip=100, seconds=3600)


@require_http_methods(["GET", "HEAD", "POST"])
def from_table(request: Request, code: str) -> HttpResponse:
    match = get_visible_match(request, code)
    if not match.public:
        raise Refusal(
            _("This table is private. Its host can remove someone before it starts."), 403
        )
    return _page(request, reports.at_table(match), match.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
def from_profile(request: Request, username: str) -> HttpResponse:
    permissions.require_public_site()
    if (account := Account.objects.by_username(username)) is None:
        raise Http404
    stranger = reports.on_profile(account)
    return _page(request, [stranger], stranger.place)


def _page(request: Request, people: list[reports.Stranger], back: str) -> HttpResponse:
    """At a table it opens in the menu, so that the player does not leave a running clock."""
    others = [each for each in people if each.player != get_player_id(request)]
    form, done = ConductForm(request.POST if request.method == "POST" else None), ""
    if form.is_bound:
        try:
            done = _act(request, form, others)
        except Refusal as refusal:
            form.refused(refusal)
    if done and not request.htmx:
        messages.info(request, done)
        return redirect(back)
    context = {"form": form, "others": others, "back": back, "done": done}
    context |= {"reasons": Reason.choices, "max_text": MAX_TEXT}
    if request.htmx:
        return render(request, "moderation/_form.html", context)
    return render(request, "moderation/report.html", context, status=form.status)


def _act(request: HttpRequest, form: ConductForm, others: list[reports.Stranger]) -> str:
    asked = form.accepted()
    if not asked["who"]:
        raise Refusal(_("Choose whom you mean."))
    if (other := next((each for each in others if each.tag == asked["who"]), None)) is None:
        raise Refusal(_("That person is no longer here."), 409)
    REPORTS.spend(request)
    if asked["report"]:
        reports.report(get_or_create_player(request).id, other, asked["reason"], asked["text"])
        return _("Thank you. Whoever runs the site will see it, and you will not meet them again.")
    permissions.block(get_or_create_player(request).id, other.player, other.name)
    return _("Blocked: you will not meet them again. They are not told.")


@require_http_methods(["GET", "HEAD", "POST"])
def blocked(request: HttpRequest) -> HttpResponse:
    player_id = get_player_id(request)
    if request.method == "POST":
        Block.objects.filter(
            player=player_id, pk=clean_or_400(UnblockForm(request.POST))["block"] or 0
        ).delete()
        return redirect("blocked")
    context = {"blocks": blocked_by(player_id), "most": permissions.MOST_BLOCKS}
    return render(request, "moderation/blocked.html", context)

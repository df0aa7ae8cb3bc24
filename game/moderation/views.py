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
from game.tables.kinds import is_public
from game.tables.loaders import get_visible_match
from game.web.exceptions import Refusal
from game.web.forms import clean_or_400, posted
from game.web.types import Request

from . import services
from .forms import ReportForm, UnblockForm

REPORTS = RateLimit("reports", per_player=20, per_ip=100, seconds=3600)


@require_http_methods(["GET", "HEAD", "POST"])
def report_at_table(request: Request, code: str) -> HttpResponse:
    match = get_visible_match(request, code)
    if not is_public(match):
        raise Refusal(
            _("This table is private. Its host can remove someone before it starts."), 403
        )
    return _report(request, services.get_targets_at_table(match), match.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
def report_profile(request: Request, username: str) -> HttpResponse:
    permissions.require_public_site()
    account = Account.objects.by_username(username)
    if account is None or not account.has_public_profile:
        raise Http404
    target = services.get_profile_target(account)
    return _report(request, [target], target.place)


def _report(request: Request, targets: list[services.ReportTarget], back: str) -> HttpResponse:
    """At a table the form opens in the menu, so that the player does not leave a running clock."""
    others = {each.tag: each for each in targets if each.player != get_player_id(request)}
    form, done = ReportForm(posted(request)), ""
    if form.is_valid():
        with form.catch_refusal():
            data = form.cleaned_data
            if (other := others.get(data["who"])) is None:
                raise Refusal(_("That person is no longer here."), 409, field="who")
            REPORTS.spend(request)
            player_id = get_or_create_player(request).id
            if data["report"]:
                services.report(player_id, other, data["reason"], data["text"])
                done = _(
                    "Thank you. Whoever runs the site will see it, "
                    "and you will not meet them again."
                )
            else:
                permissions.block(player_id, other.player, other.name)
                done = _("Blocked: you will not meet them again. They are not told.")
    if done and not request.htmx:
        messages.info(request, done)
        return redirect(back)
    context = {"form": form, "others": list(others.values()), "back": back, "done": done}
    if request.htmx:
        return render(request, "moderation/_form.html", context)
    return render(request, "moderation/report.html", context, status=form.status)


@require_http_methods(["GET", "HEAD", "POST"])
def blocked(request: HttpRequest) -> HttpResponse:
    permissions.require_public_site()
    player_id = get_player_id(request)
    if request.method == "POST":
        block_id = clean_or_400(UnblockForm(request.POST))["block"] or 0
        Block.objects.filter(player=player_id, pk=block_id).delete()
        return redirect("blocked")
    context = {"blocks": services.get_blocked_players(player_id)}
    return render(request, "moderation/blocked.html", context)

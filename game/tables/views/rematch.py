from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from game.players.identity import get_player_id
from game.web.exceptions import Refusal
from game.web.links import url
from game.web.types import Request

from ..forms import RematchForm
from ..loaders import get_visible_match
from ..services import rematches
from ..services.creation import NEW_TABLES
from ..table import read_table
from .decorators import answer


@require_POST
def rematch(request: Request, code: str) -> HttpResponse:
    """Leads to the next table if there is one, and otherwise stays at the result."""
    player_id, form, code = (
        get_player_id(request),
        RematchForm(request.POST),
        get_visible_match(request, code).code,
    )
    NEW_TABLES.spend(request)
    asked, latest = form.accepted(), rematches.latest_finished(code, player_id)
    try:
        if asked["without"]:
            table = rematches.go_on_without_the_rest(latest, player_id)
        else:
            table = rematches.answer(latest, player_id, yes=not asked["no"])
    except Refusal as refusal:
        if not request.htmx:
            raise
        return answer(request, read_table(get_visible_match(request, code)), form, refusal.message)
    following = "" if asked["no"] else table.rematch_code
    if request.htmx and latest == code and not following:
        return answer(request, table, form)
    path = url("table", following or latest) + ("" if following or asked["no"] else "?again=1")
    return HttpResponseClientRedirect(path) if request.htmx else redirect(path)

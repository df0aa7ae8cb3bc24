"""Starting a match, opening a table for friends, and finding one by its code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.bots.levels import LEVELS
from game.players.guests import enrol, guest_id, player_of
from game.players.names import clean_name
from game.players.refusals import Refusal
from game.rules.dealing import SEAT_COUNTS
from game.tables.choices import chosen_number, chosen_rules
from game.tables.kinds import Friends, Solo
from game.tables.loaders import visible_match
from game.tables.services import opening
from game.tables.table import Sitter
from game.tables.timing import CLOCKS

from .listings import open_tables
from .suggestion import FIRST_LEVEL, form_of


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    size = chosen_number(request.POST, "seats", SEAT_COUNTS, 2)
    level = chosen_number(request.POST, "level", LEVELS, FIRST_LEVEL)
    partner = chosen_number(request.POST, "partner", LEVELS, level)
    record = opening.fresh_record(chosen_rules(request.POST), size)
    opening.NEW_TABLES.spend(request)
    player = enrol(request)
    bots = [Sitter(level=level), Sitter(level=partner), Sitter(level=level)]
    sitters = [Sitter(player.id, player.name), *bots[: size - 1]]
    return redirect(opening.open_table(Solo.key, record, sitters))


@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        player = player_of(request)
        form = {"name": player.name if player else ""}
        return render(request, "lobby/invite.html", {"form": form, "problem": "", "clocks": CLOCKS})
    try:
        name = clean_name(request.POST.get("name", ""))
        size = chosen_number(request.POST, "seats", SEAT_COUNTS, 2)
        clock = chosen_number(request.POST, "clock", CLOCKS, 0)
        record = opening.fresh_record(chosen_rules(request.POST), size)
        opening.NEW_TABLES.spend(request)
    except Refusal as refusal:
        context = {"form": request.POST, "problem": refusal.message, "clocks": CLOCKS}
        return render(request, "lobby/invite.html", context, status=refusal.status)
    sitters = [Sitter(enrol(request, name).id, name), *[Sitter()] * (size - 1)]
    public = request.POST.get("public") == "on"
    return redirect(
        opening.open_table(
            Friends.key, record, sitters, wait=True, host=0, clock=clock, public=public
        )
    )


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    try:
        return redirect(visible_match(request, request.GET.get("code", "")))
    except Refusal as refusal:
        context = {"typed": request.GET.get("code", ""), "problem": refusal.message}
        return render(request, "lobby/find.html", context, status=refusal.status)


@require_safe
def public_tables(request: HttpRequest) -> HttpResponse:
    return render(
        request, "lobby/_open_tables.html", {"open_tables": open_tables(guest_id(request))}
    )


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    match = visible_match(request, code)
    opening.NEW_TABLES.spend(request)
    return redirect("table", opening.rematch(match.code, guest_id(request)))


@require_safe
def suggestion(request: HttpRequest, code: str) -> HttpResponse:
    """The offer of another level, under a result, with the rules of the match just played."""
    context = {"form": form_of(guest_id(request)), "rules": visible_match(request, code).ruleset}
    return render(request, "lobby/_suggestion.html", context)

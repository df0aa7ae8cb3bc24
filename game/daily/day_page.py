"""The template context of a day's page. It takes a fixed number of queries."""

from collections.abc import Callable
from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpRequest

from game.accounts.signup_prompt import may_offer
from game.players.identity import get_player_id
from game.web.links import in_my_language, shareable, url

from . import clock
from .forms import WorldListForm
from .histogram import histogram_bars
from .history import get_history
from .models import Attempt, Day, WorldListChoice
from .seeds import OPPONENT
from .sharing import share_text
from .standings import get_distribution, world_list

#: An account is suggested to a player with a streak of this many days.
STREAK_WORTH_KEEPING = 3
#: Other apps add a template to the page here, with a function that gives its context.
SECTIONS: dict[str, Callable[[UUID, date], dict[str, object]]] = {}


def get_context(request: HttpRequest, when: date) -> dict[str, Any]:
    player_id = get_player_id(request)
    history, distribution = get_history(player_id), get_distribution(when)
    # Only these columns, so that the seed cannot reach a template.
    stored = Day.objects.filter(date=when).values("opponent", "par", "par_scores").first()
    mine = list(
        Attempt.objects.filter(player=player_id, day=when).select_related("match").order_by("pk")
    )
    counted = next((each for each in mine if each.counted), None)
    practice = next(
        (each for each in reversed(mine) if each.is_finished and not each.counted), None
    )
    shown = counted or practice
    result = shown if shown and shown.is_finished else None
    # Par reveals how good the cards are, so it is hidden until the visitor has a result.
    par = stored["par"] if stored and result else None
    choice = WorldListChoice.objects.filter(player=player_id).values_list("name", "listed").first()
    # The list is public, so the form does not suggest a name that was given elsewhere.
    name, listed = choice or ("", None)
    link = in_my_language(shareable(request, url("daily-day", when)))
    streak = history.streak if when == history.today else 0
    context = {
        "day": when,
        "number": clock.day_number(when),
        "is_today": when == history.today,
        "opponent": stored["opponent"] if stored else OPPONENT,
        "history": history,
        "seconds_left": clock.seconds_left(history.today),
        "result": result,
        "practice": practice if practice is not result else None,
        "unfinished": next((each for each in mine if not each.is_finished), None),
        "par": par,
        "par_scores": stored["par_scores"] if stored and result else (),
        "share": share_text(result, par, streak, link) if result else "",
        "distribution": distribution,
        "bars": histogram_bars(distribution, result.margin if result else None, par),
        "world": world_list(when, distribution, player_id, counted),
        "sections": list(SECTIONS),
        "offers_account": history.streak >= STREAK_WORTH_KEEPING and may_offer(request),
        "my_name": name,
        "listed": listed,
        "world_form": WorldListForm(initial={"name": name, "next": request.path}),
    }
    for section_context in SECTIONS.values():
        context |= section_context(player_id, when)
    return context


def get_summary_context(request: HttpRequest, attempt: Attempt) -> dict[str, Any]:
    """For the final screen of the player's own finished attempt."""
    when, history = attempt.day_id, get_history(attempt.player_id)
    par = Day.objects.values_list("par", flat=True).get(date=when)
    link = in_my_language(shareable(request, url("daily-day", when)))
    return {
        "attempt": attempt,
        "par": par,
        "streak": history.streak,
        "distribution": get_distribution(when),
        "share": share_text(attempt, par, history.streak if when == history.today else 0, link),
    }

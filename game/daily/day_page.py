"""All that a day's page shows one visitor. It reads a fixed number of rows, and writes none."""

from datetime import date
from typing import Any

from django.http import HttpRequest

from game.accounts.signup_prompt import may_offer
from game.circles.standings import day_tables
from game.players.identity import get_player_id
from game.web.links import in_my_language, shareable, url

from . import clock
from .histogram import bars_of
from .history import history_of
from .models import Attempt, Day, Profile
from .results import RESIGNED
from .seeds import OPPONENT
from .sharing import share_text
from .standings import field_of, world_list

STREAK_WORTH_KEEPING = 3


def context_of(request: HttpRequest, when: date) -> dict[str, Any]:
    player_id = get_player_id(request)
    history, field = history_of(player_id), field_of(when)
    # The seed stays in the database.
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
    # Par says how good the cards are, so it waits for the visitor's own result.
    par = stored["par"] if stored and result else None
    choice = Profile.objects.filter(player=player_id).values_list("name", "listed").first()
    # No name from elsewhere is offered for a list that the whole world reads.
    name, listed = choice or ("", None)
    link = in_my_language(shareable(request, url("daily-day", when)))
    streak = history.streak if when == history.today else 0
    return {
        "RESIGNED": RESIGNED,
        "day": when,
        "number": clock.number_of(when),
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
        "field": field,
        "bars": bars_of(field, result.margin if result else None, par),
        "world": world_list(when, field, player_id, counted),
        "circles": day_tables(player_id, when),
        "offers_account": history.streak >= STREAK_WORTH_KEEPING and may_offer(request),
        "my_name": name,
        "listed": listed,
    }

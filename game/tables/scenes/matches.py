"""Builds one viewer's scene of a match."""

from functools import lru_cache

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.rules import Ruleset, seat_view
from game.rules.scoring import RONDA_STOPS_AT
from game.web.links import url
from game.words.decks import DECKS
from game.words.events import Narrator

from ..kinds import KINDS
from ..models import Status
from ..participants import Occupant
from ..seat_stats import sum_stats
from ..table import Table
from ..timing import get_bot_move_time, get_stand_in_time, get_turn_seconds
from .animations import build_animations, build_captions, build_chica_sheet
from .hands import HandCard, build_hand
from .scene import MatchInfo, MatchResult, Scene, Viewer, build_scene_seats, build_table_scene
from .seats import get_seat_names
from .social import SocialPanel
from .tips import get_tip


def build_match_scene(table: Table, viewer: Viewer, since: int | None = None) -> Scene:
    """With `since`, the scene also has animations for the events after that ply."""
    seat, token = table.seat_of(viewer.player_id), viewer.csrf_input
    narrator = _get_narrator(viewer.prefs.deck, table.occupants, seat, get_language())
    match = _build_match_info(table, viewer, narrator)
    if table.snapshot is None:
        return Scene(
            narrator=narrator,
            rules=table.rules,
            seats=build_scene_seats(table.occupants, narrator, seat),
            version=table.version,
            csrf_input=token,
            match=match,
        )

    state, recent = table.snapshot.state, table.snapshot.recent
    captions = build_captions(recent, narrator)
    hand: list[HandCard] = []
    if seat is not None and table.turn is not None:
        view = seat_view(state, seat)
        hand = build_hand(view, narrator.deck, playable=seat == table.turn)
        if captions and view.has_silent_ronda:
            captions[-1] += " " + _explain_silent_ronda(table.rules)
        if captions and seat == table.turn and (tip := get_tip(table, captions[-1], narrator.deck)):
            captions[-1] += " " + tip
    bots = {number for number, occupant in enumerate(table.occupants) if occupant.level}
    animations = (
        () if since is None else build_animations(recent, since, narrator, table.rules, bots)
    )
    return build_table_scene(
        state,
        table.occupants,
        narrator,
        behind=seat,
        turn=table.turn,
        hand=hand,
        captions=captions,
        animations=animations,
        covered=[n for n, each in enumerate(table.occupants) if each.covered or each.is_free],
        version=table.version,
        move_url=url("move", table.code),
        csrf_input=token,
        match=match,
    )


@lru_cache(2048)
def _get_narrator(
    deck: str, occupants: tuple[Occupant, ...], seat: int | None, language: str
) -> Narrator:
    """Cached between moves. `language` is in the key, because a narrator keeps translations."""
    return Narrator(DECKS[deck], get_seat_names(occupants), seat)


def _build_match_info(table: Table, viewer: Viewer, narrator: Narrator) -> MatchInfo:
    timer, seconds_to_stand_in = _get_timers(table, narrator.viewer)
    return MatchInfo(
        code=table.code,
        kind=KINDS[table.kind],
        status=table.status,
        viewer=viewer,
        host=table.host,
        public=table.public,
        clock=table.clock,
        in_series=bool(table.tally),
        rematch_code=table.rematch_code,
        starting=table.starting,
        social=SocialPanel(table, viewer.player_id, narrator),
        result=_build_result(table, narrator) if table.status == Status.FINISHED else None,
        timer=timer,
        seconds_to_stand_in=seconds_to_stand_in,
    )


def _build_result(table: Table, narrator: Narrator) -> MatchResult:
    assert table.snapshot is not None
    series = tuple(table.series_score[side] for side in narrator.sides())
    recent, stats, resigned = table.snapshot.recent, table.snapshot.stats, table.resigned
    won = recent[-1].chicawon if recent and resigned is None else None
    return MatchResult(
        winner=table.winner,
        chica=build_chica_sheet(won, recent[:-1], narrator) if won else None,
        resignation="" if resigned is None else narrator.resignation(resigned, table.ending),
        series=series,
        stats=(sum_stats(stats[::2]), sum_stats(stats[1::2])),
    )


def _explain_silent_ronda(rules: Ruleset) -> str:
    if rules.ronda:
        return _("With %(limit)s points or more, your ronda does not count.") % {
            "limit": RONDA_STOPS_AT
        }
    return _("At this table your ronda scores nothing.")


def _get_timers(table: Table, seat: int | None) -> tuple[tuple[int, int] | None, int | None]:
    """The seconds on the clock, and those until this seat may call a stand-in."""
    if table.turn is None or table.turn_started_at is None:
        return None, None
    now, mover, left, to_stand_in = timezone.now(), table.occupants[table.turn], None, None
    if table.clock and mover.player and not mover.covered:
        most, due = get_turn_seconds(table.clock, mover.stalls), get_bot_move_time(table)
        left = max(0, int((due - now).total_seconds())) if due else most, most
    if seat not in (None, table.turn) and (stand_in := get_stand_in_time(table)):
        to_stand_in = max(0, int((stand_in - now).total_seconds() + 1))
    return left, to_stand_in

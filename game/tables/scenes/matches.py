"""One viewer's scene of a real match: its position, and all that a bare position lacks."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.players.preferences import Preferences
from game.rules import Ruleset, seat_view
from game.rules.scoring import RONDA_STOPS_AT, WINNING_SCORE
from game.web.links import is_local, url
from game.words.decks import DECKS
from game.words.events import Narrator

from ..kinds import KINDS, Kind
from ..models import Status
from ..participants import Occupant
from ..seat_stats import SeatStats, total
from ..table import Table
from ..timing import bot_time, stand_in_time, turn_seconds
from .animations import ChicaSheet, build_animations, build_captions, chica_sheet
from .hands import Held, build_hand
from .scene import Scene, build_table_scene, places_of
from .seats import get_seat_names
from .social import Company
from .tips import tip_for


@dataclass(frozen=True, slots=True)
class Viewer:
    player_id: UUID | None
    prefs: Preferences
    csrf_input: str
    #: The table's address, for other people.
    link: str
    #: The name with which a waiting room's form starts.
    name: str = ""

    @property
    def link_is_local(self) -> bool:
        return is_local(self.link)


@dataclass(frozen=True, slots=True)
class Result:
    #: None if it was called off.
    winner: int | None
    #: How the last chica ended, or else who resigned.
    chica: ChicaSheet | None
    resignation: str
    #: Matches won in the series, the viewer's side first.
    series: tuple[int, ...]
    #: By side.
    stats: tuple[SeatStats, SeatStats]

    @property
    def on_points(self) -> bool:
        return self.chica is not None and max(self.chica.event.chica.scores) >= WINNING_SCORE


@dataclass(frozen=True, slots=True)
class MatchPart:
    code: str
    kind: Kind
    status: str
    viewer: Viewer
    host: int | None
    public: bool
    clock: int
    in_series: bool
    rematch_code: str
    starting: bool
    company: Company
    result: Result | None
    #: The seconds left of this turn, and the most that it has.
    timer: tuple[int, int] | None
    seconds_to_stand_in: int | None


def build_match_scene(table: Table, viewer: Viewer, since: int | None = None) -> Scene:
    """With `since`, the scene also has the beats that came after that ply."""
    seat, token = table.seat_of(viewer.player_id), viewer.csrf_input
    narrator = _narrator(viewer.prefs.deck, table.occupants, seat, get_language())
    match = _match_part(table, viewer, narrator)
    if table.snapshot is None:
        return Scene(
            narrator=narrator,
            rules=table.rules,
            seats=places_of(table.occupants, narrator, seat),
            version=table.version,
            csrf_input=token,
            match=match,
        )

    state, recent = table.snapshot.state, table.snapshot.recent
    captions = build_captions(recent, narrator)
    hand: list[Held] = []
    if seat is not None and table.turn is not None:
        view = seat_view(state, seat)
        hand = build_hand(view, narrator.deck, playable=seat == table.turn)
        if captions and view.has_silent_ronda:
            captions[-1] += " " + _silent_ronda(table.rules)
        if captions and seat == table.turn and (tip := tip_for(table, captions[-1], narrator.deck)):
            captions[-1] += " " + tip
    bots = {number for number, occupant in enumerate(table.occupants) if occupant.level}
    return build_table_scene(
        state,
        table.occupants,
        narrator,
        behind=seat,
        turn=table.turn,
        hand=hand,
        captions=captions,
        animations=()
        if since is None
        else build_animations(recent, since, narrator, table.rules, bots),
        covered=[
            n for n, occupant in enumerate(table.occupants) if occupant.covered or occupant.is_free
        ],
        version=table.version,
        move_url=url("move", table.code),
        csrf_input=token,
        match=match,
    )


@lru_cache(2048)
def _narrator(
    deck: str, occupants: tuple[Occupant, ...], seat: int | None, language: str
) -> Narrator:
    """Kept from move to move, with the names that it has worded in that language."""
    return Narrator(DECKS[deck], get_seat_names(occupants), seat)


def _match_part(table: Table, viewer: Viewer, narrator: Narrator) -> MatchPart:
    timer, seconds_to_stand_in = _timers(table, narrator.viewer)
    return MatchPart(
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
        company=Company(table, viewer.player_id, narrator),
        result=_result(table, narrator) if table.status == Status.FINISHED else None,
        timer=timer,
        seconds_to_stand_in=seconds_to_stand_in,
    )


def _result(table: Table, narrator: Narrator) -> Result:
    assert table.snapshot is not None
    series = tuple(table.series_score[side] for side in narrator.sides())
    recent, stats = table.snapshot.recent, table.snapshot.stats
    won = recent[-1].chicawon if recent and table.resigned is None else None
    return Result(
        winner=table.winner,
        chica=chica_sheet(won, recent[:-1], narrator) if won else None,
        resignation=""
        if table.resigned is None
        else narrator.resignation(table.resigned, table.ending),
        series=series,
        stats=(total(stats[::2]), total(stats[1::2])),
    )


def _silent_ronda(rules: Ruleset) -> str:
    if rules.ronda:
        return _("Your ronda pays nothing from %(limit)s on.") % {"limit": RONDA_STOPS_AT}
    return _("At this table your ronda pays nothing.")


def _timers(table: Table, seat: int | None) -> tuple[tuple[int, int] | None, int | None]:
    """The seconds on the clock, and those until this seat may call a stand-in."""
    if table.turn is None or table.turn_started_at is None:
        return None, None
    now, mover, left, to_stand_in = timezone.now(), table.occupants[table.turn], None, None
    if table.clock and mover.player and not mover.covered:
        most, due = turn_seconds(table.clock, mover.stalls), bot_time(table)
        left = max(0, int((due - now).total_seconds())) if due else most, most
    if seat not in (None, table.turn) and (stand_in := stand_in_time(table)):
        to_stand_in = max(0, int((stand_in - now).total_seconds() + 1))
    return left, to_stand_in

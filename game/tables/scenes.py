"""One viewer's part of a table. Templates get a Scene, and so never see another seat's cards."""

from dataclasses import dataclass, field

from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.decks import DECKS, Deck
from game.players.preferences import Preferences
from game.rules import Card, Ruleset, SeatView, seat_view, spectator_view
from game.rules.dealing import deals_in_a_hand
from game.rules.engine import chicas_won
from game.rules.scoring import RONDA_STOPS_AT

from . import story
from .hands import Held, hand_of
from .kinds import KINDS, Kind
from .models import Status
from .naming import seat_names
from .narration import Narrator
from .table import Remark, Table
from .timing import CLOCK_GRACE, stand_in_time

# Seat numbers rise counter-clockwise, from the viewer at the bottom.
POSITIONS = {2: ("bottom", "top"), 4: ("bottom", "right", "top", "left")}


@dataclass(slots=True)
class Place:
    number: int
    position: str
    name: str
    level: int | None
    is_free: bool
    is_nameless: bool
    is_away: bool
    is_covered: bool
    cards_held: int = 0
    #: Only a replay with every hand open fills this.
    cards_shown: tuple[Card, ...] = ()


@dataclass(slots=True)
class Side:
    number: int
    name: str
    score: int
    pile: int
    chicas: int
    matches: int


@dataclass(slots=True)
class Scene:
    """`seat` is None for a spectator, and `view` is None in a waiting room."""

    code: str
    kind: Kind
    status: str
    ply: int
    version: int
    rules: Ruleset
    deck: Deck
    narrator: Narrator
    seat: int | None
    turn: int | None
    host: int | None
    public: bool
    clock: int
    in_series: bool
    rematch_code: str
    places: list[Place]
    talk: list[Remark]

    view: SeatView | None = None
    sides: list[Side] = field(default_factory=list)
    hand: list[Held | None] = field(default_factory=list)
    deals: int = 0
    captions: list[str] = field(default_factory=list)
    beats: list[story.Beat] = field(default_factory=list)
    winner: int | None = None
    #: How the last chica ended, or else who resigned.
    ending: story.ChicaSheet | None = None
    resignation: str = ""
    #: Where the hand posts a move. A lesson or a replay sets its own.
    move_url: str = ""
    seconds_left: int | None = None
    seconds_to_stand_in: int | None = None

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.seat == self.turn

    @property
    def prompt(self) -> str:
        if self.turn is None:
            return ""
        if self.my_turn:
            return _("Your turn: play a card")
        return _("%(name)s’s turn") % {"name": self.places[self.turn].name}

    @property
    def title(self) -> str:
        return " · ".join(["● " + _("Your turn"), "Cuarenta"] if self.my_turn else ["Cuarenta"])


def scene_of(table: Table, seat: int | None, prefs: Preferences, since: int | None = None) -> Scene:
    """With `since`, the scene also has the beats that came after that ply."""
    deck, names, size = DECKS[prefs.deck], seat_names(table.sitters), len(table.sitters)
    scene = Scene(
        code=table.code,
        kind=KINDS[table.kind],
        status=table.status,
        ply=table.ply,
        version=table.version,
        rules=table.rules,
        deck=deck,
        narrator=Narrator(deck, names, seat),
        seat=seat,
        turn=table.turn,
        host=table.host,
        public=table.public,
        clock=table.clock,
        in_series=bool(table.tally),
        rematch_code=table.rematch_code if seat is not None else "",
        places=[
            Place(
                number=number,
                position=POSITIONS[size][(number - (seat or 0)) % size],
                name=names[number],
                level=sitter.level,
                is_free=sitter.is_free,
                is_nameless=not sitter.name,
                is_away=sitter.away_since is not None,
                is_covered=sitter.covered or sitter.is_free,
            )
            for number, sitter in enumerate(table.sitters)
        ],
        # What the players type is for the players.
        talk=[remark for remark in table.talk if seat is not None or remark.saying],
    )
    if table.snapshot:
        _add_play(scene, table)
        if since is not None:
            bots = {place.number for place in scene.places if place.level}
            recent = table.snapshot.recent
            scene.beats = story.beats(recent, since, scene.narrator, table.rules, bots)
    return scene


def _add_play(scene: Scene, table: Table) -> None:
    assert table.snapshot is not None
    state, recent, narrator = table.snapshot.state, table.snapshot.recent, scene.narrator
    view = scene.view = (
        spectator_view(state) if scene.seat is None else seat_view(state, scene.seat)
    )
    chicas, matches = chicas_won(state.chicas), table.series_score
    scene.sides = [
        Side(n, narrator.side(n), view.scores[n], view.piles[n], chicas[n], matches[n])
        for n in narrator.sides()
    ]
    scene.deals = deals_in_a_hand(view.seats)
    scene.captions = story.captions(recent, narrator)

    if table.status == Status.FINISHED:
        scene.winner = table.winner
        if table.resigned is not None:
            scene.resignation = narrator.by(
                table.resigned, _("You resigned."), _("%(name)s resigned.")
            )
        elif recent and (won := recent[-1].chicawon):
            scene.ending = story.chica_sheet(won, recent[-2], narrator)
        return

    for place in scene.places:
        place.cards_held = view.cards_held(place.number)
    if scene.seat is not None:
        scene.hand = hand_of(view, scene.deck, scene.my_turn)
        if view.has_silent_ronda and scene.captions:
            scene.captions[-1] += " " + _silent_ronda(table.rules)
    if scene.kind.live:
        _add_timers(scene, table)


def _silent_ronda(rules: Ruleset) -> str:
    if rules.ronda:
        return _("Your ronda pays nothing from %(limit)s on.") % {"limit": RONDA_STOPS_AT}
    return _("At this table your ronda pays nothing.")


def _add_timers(scene: Scene, table: Table) -> None:
    now, stand_in = timezone.now(), stand_in_time(table)
    if stand_in is None or table.turn_started_at is None:
        return
    if table.clock:
        used = now - table.turn_started_at - CLOCK_GRACE
        scene.seconds_left = max(0, int(table.clock - used.total_seconds()))
    if scene.seat is not None and not scene.my_turn:
        scene.seconds_to_stand_in = max(0, int((stand_in - now).total_seconds() + 1))

"""A position as one viewer sees it. Templates get only a Scene, which has no hidden cards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from game.players.preferences import Preferences
from game.rules import (
    HAND_SIZE,
    Card,
    Ruleset,
    SeatView,
    State,
    in_run_order,
    seat_view,
    side_of,
    spectator_view,
)
from game.rules.dealing import deals_in_a_hand
from game.rules.engine import chicas_won
from game.rules.scoring import WINNING_SCORE
from game.web.links import is_local
from game.words.decks import Deck
from game.words.events import Narrator
from game.words.names import format_with_name

from ..kinds import Kind
from ..participants import Occupant
from ..seat_stats import SeatStats
from .animations import Animation, ChicaSheet
from .hands import HandCard
from .mesa_layout import MesaSpot, lay_out_mesa
from .seats import has_twin
from .social import SocialPanel

# Seat numbers rise counter-clockwise, from the viewer at the bottom.
POSITIONS = {2: ("bottom", "top"), 4: ("bottom", "right", "top", "left")}


class SceneSeat(NamedTuple):
    """Everything that a seat's HTML depends on. It is the cache key of that macro."""

    number: int
    position: str
    name: str
    level: int | None
    portrait: int
    has_twin: bool
    is_free: bool
    is_nameless: bool
    is_away: bool
    is_mine: bool
    is_covered: bool
    is_partner: bool
    is_dealer: bool
    to_play: bool
    has_ronda: bool
    cards_held: int
    #: The number of cards left to deal, shown beside the dealer.
    stock: int
    #: Only in a replay that shows every hand.
    cards_shown: tuple[Card, ...]


class SceneSide(NamedTuple):
    number: int
    name: str
    score: int
    pile: int
    chicas: int
    #: By eye a pile shows only how thick it is.
    pile_is_counted: bool = True


@dataclass(frozen=True, slots=True)
class Viewer:
    player_id: UUID | None
    prefs: Preferences
    csrf_input: str
    #: The table's absolute URL, for sharing.
    link: str
    #: The initial value of the forms that ask for a name.
    name: str = ""
    has_declined_push: bool = False

    @property
    def link_is_local(self) -> bool:
        return is_local(self.link)


@dataclass(frozen=True, slots=True)
class MatchResult:
    #: None if the match was called off.
    winner: int | None
    #: How the last chica ended. None if `resignation` says how the match ended.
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
class MatchInfo:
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
    social: SocialPanel
    result: MatchResult | None
    #: The seconds left of this turn, and its full length.
    timer: tuple[int, int] | None
    seconds_to_stand_in: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    narrator: Narrator
    rules: Ruleset
    seats: Sequence[SceneSeat]
    #: None in a waiting room.
    view: SeatView | None = None
    sides: tuple[SceneSide, ...] = ()
    turn: int | None = None
    hand: tuple[HandCard, ...] = ()
    my_turn: bool = False
    #: By eye: the cards of a refused pick, and those on the mesa that a replay points out.
    picked: tuple[Card, ...] = ()
    pointed_out: tuple[Card, ...] = ()
    captions: Sequence[str] = ()
    animations: Sequence[Animation] = ()
    ply: int = 0
    #: The page ignores a scene whose version is not higher than the last.
    version: int = 0
    #: The action and the hidden inputs of the hand's form.
    move_url: str = ""
    csrf_input: str = ""
    #: None in a lesson or a replay.
    match: MatchInfo | None = None

    @property
    def deck(self) -> Deck:
        return self.narrator.deck

    @property
    def seat(self) -> int | None:
        """The seat that is called "you". None for a spectator."""
        return self.narrator.viewer

    @property
    def code(self) -> str:
        return self.match.code if self.match else ""

    @property
    def status(self) -> str:
        return self.match.status if self.match else "playing"

    @property
    def spots(self) -> tuple[MesaSpot, ...]:
        return lay_out_mesa(self.view) if self.view else ()

    @property
    def has_only_move(self) -> bool:
        return [len(held.options) for held in self.hand if not held.is_played] == [1]

    @property
    def can_choose_ahead(self) -> bool:
        """Not right after the seat's play brought a new deal: a second tap would hit a new card."""
        view = self.view
        if view is None or self.match is None or self.rules.by_eye or not view.hand:
            return False
        is_new_deal = self.ply > 0 and len(view.plays) % (view.seats * HAND_SIZE) == 0
        return not (is_new_deal and view.seat == view.dealer)

    @property
    def has_choice_of_captures(self) -> bool:
        return any(len(held.options) > 1 for held in self.hand)

    @property
    def deals(self) -> int:
        return deals_in_a_hand(len(self.seats))

    @property
    def prompt(self) -> str:
        if self.turn is None:
            return ""
        if self.turn == self.seat:
            return _("Your turn: play a card") if self.my_turn else _("Your turn")
        return format_with_name(_("%(name)s’s turn"), self.seats[self.turn].name)


def build_table_scene(
    state: State,
    occupants: Sequence[Occupant],
    narrator: Narrator,
    *,
    behind: int | None,
    turn: int | None,
    hand: Sequence[HandCard],
    captions: Sequence[str],
    animations: Sequence[Animation],
    covered: Collection[int] = (),
    hands_open: bool = False,
    version: int = 0,
    move_url: str = "",
    csrf_input: str = "",
    match: MatchInfo | None = None,
) -> Scene:
    """The table from `behind` a seat, or for a spectator. Bots play the `covered` seats."""
    view = spectator_view(state) if behind is None else seat_view(state, behind)
    chicas, in_play = chicas_won(state.chicas), match is None or match.result is None
    seats = build_scene_seats(
        occupants, narrator, behind, state if in_play else None, turn, covered, hands_open
    )
    by_eye = state.rules.by_eye
    return Scene(
        narrator=narrator,
        rules=state.rules,
        seats=seats,
        view=view,
        sides=tuple(
            SceneSide(n, narrator.side(n), view.scores[n], view.piles[n], chicas[n], not by_eye)
            for n in narrator.sides()
        ),
        turn=turn,
        hand=tuple(hand),
        my_turn=any(held.can_be_played for held in hand),
        captions=captions,
        animations=animations,
        ply=state.ply,
        version=version,
        move_url=move_url,
        csrf_input=csrf_input,
        match=match,
    )


def build_scene_seats(
    occupants: Sequence[Occupant],
    narrator: Narrator,
    behind: int | None,
    state: State | None = None,
    turn: int | None = None,
    covered: Collection[int] = (),
    hands_open: bool = False,
) -> list[SceneSeat]:
    """`state` is None before and after the match, when the seats show no cards or marks."""
    size, you, seats = len(occupants), narrator.viewer, []
    rondas = spectator_view(state).rondas if state else ()
    for number, occupant in enumerate(occupants):
        hand = state.hands[number] if state and number != behind else ()
        is_dealer = state is not None and number == state.dealer
        is_partner = you is not None and number != you and side_of(number) == side_of(you)
        seat = SceneSeat(
            number=number,
            position=POSITIONS[size][(number - (behind or 0)) % size],
            name=narrator.names[number],
            level=occupant.level,
            portrait=occupant.portrait,
            has_twin=has_twin(occupant, occupants),
            is_free=occupant.is_free,
            is_nameless=not occupant.name,
            is_away=occupant.away_since is not None or occupant.distracted,
            is_mine=number == you,
            is_covered=state is not None and number in covered,
            is_partner=state is not None and is_partner,
            is_dealer=is_dealer,
            to_play=state is not None and number == turn,
            has_ronda=number in rondas,
            cards_held=len(hand),
            stock=len(state.stock) if state and is_dealer else 0,
            cards_shown=in_run_order(hand) if hands_open else (),
        )
        seats.append(seat)
    return seats

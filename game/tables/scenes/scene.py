"""A position as one viewer sees it. Templates get a Scene, and so never another seat's cards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from game.rules import (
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
from game.words.decks import Deck
from game.words.events import Narrator
from game.words.names import format_with_name

from ..participants import Occupant
from .animations import Beat
from .hands import Held
from .mesa_layout import Spot, spots_of
from .seats import has_twin

if TYPE_CHECKING:
    from .matches import MatchPart

# Seat numbers rise counter-clockwise, from the viewer at the bottom.
POSITIONS = {2: ("bottom", "top"), 4: ("bottom", "right", "top", "left")}


class Place(NamedTuple):
    """All that a seat's part of the page depends on: it is rendered once until it changes."""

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
    #: The rest are for a match in play.
    is_covered: bool = False
    is_partner: bool = False
    is_dealer: bool = False
    to_play: bool = False
    has_ronda: bool = False
    cards_held: int = 0
    #: The cards yet to be dealt, which lie beside the dealer.
    stock: int = 0
    #: Only a replay with every hand open has these.
    cards_shown: tuple[Card, ...] = ()


class Side(NamedTuple):
    number: int
    name: str
    score: int
    pile: int
    chicas: int
    #: By eye a pile shows only how thick it is.
    pile_is_counted: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    narrator: Narrator
    rules: Ruleset
    seats: Sequence[Place]
    #: None in a waiting room.
    view: SeatView | None = None
    sides: tuple[Side, ...] = ()
    turn: int | None = None
    hand: tuple[Held, ...] = ()
    my_turn: bool = False
    #: By eye: the cards of a refused pick, and those on the mesa that a replay points out.
    picked: tuple[Card, ...] = ()
    pointed_out: tuple[Card, ...] = ()
    captions: Sequence[str] = ()
    animations: Sequence[Beat] = ()
    ply: int = 0
    #: The page shows a scene only if this is higher than that of the last.
    version: int = 0
    #: Where the hand posts a move, and with which token.
    move_url: str = ""
    csrf_input: str = ""
    #: None for a bare position, as in a lesson or a replay.
    match: "MatchPart | None" = None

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
    def spots(self) -> tuple[Spot, ...]:
        return spots_of(self.view) if self.view else ()

    @property
    def has_only_move(self) -> bool:
        return len(self.hand) == 1 and len(self.hand[0].options) == 1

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
    hand: Sequence[Held],
    captions: Sequence[str],
    animations: Sequence[Beat],
    covered: Collection[int] = (),
    hands_open: bool = False,
    version: int = 0,
    move_url: str = "",
    csrf_input: str = "",
    match: "MatchPart | None" = None,
) -> Scene:
    """The table from `behind` a seat, or as a spectator has it. Bots play the `covered` seats."""
    view = spectator_view(state) if behind is None else seat_view(state, behind)
    places, chicas = places_of(occupants, narrator, behind), chicas_won(state.chicas)
    if match is None or match.result is None:
        you = narrator.viewer
        for number, place in enumerate(places):
            held = () if number == behind else state.hands[number]
            places[number] = place._replace(
                is_covered=number in covered,
                is_partner=you is not None and number != you and side_of(number) == side_of(you),
                is_dealer=number == view.dealer,
                to_play=number == turn,
                has_ronda=number in view.rondas,
                cards_held=len(held),
                stock=len(state.stock) if number == view.dealer else 0,
                cards_shown=in_run_order(held) if hands_open else (),
            )
    by_eye = state.rules.by_eye
    return Scene(
        narrator=narrator,
        rules=state.rules,
        seats=places,
        view=view,
        sides=tuple(
            Side(n, narrator.side(n), view.scores[n], view.piles[n], chicas[n], not by_eye)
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


def places_of(occupants: Sequence[Occupant], narrator: Narrator, behind: int | None) -> list[Place]:
    size = len(occupants)
    return [
        Place(
            number=number,
            position=POSITIONS[size][(number - (behind or 0)) % size],
            name=narrator.names[number],
            level=occupant.level,
            portrait=occupant.portrait,
            has_twin=has_twin(occupant, occupants),
            is_free=occupant.is_free,
            is_nameless=not occupant.name,
            is_away=occupant.away_since is not None or occupant.distracted,
            is_mine=number == narrator.viewer,
        )
        for number, occupant in enumerate(occupants)
    ]

"""What one seat may see. A view copies only public fields, so a new secret cannot leak."""

from dataclasses import dataclass

from .cards import HAND_SIZE, Card
from .claims import ClaimsMade, get_claimable_move, get_missed_claims, merge_history
from .dealing import played_this_deal, side_of
from .engine import pile_sizes
from .notation import Claim, Move
from .ruleset import Ruleset
from .scoring import Play, legal_plays, of_a_kind
from .state import State


@dataclass(frozen=True, slots=True)
class SeatView:
    """`scores` and `piles` are indexed by side. `last` is the card open to a caída.

    `plays` has this hand's moves, one per turn, starting with the seat after the dealer. `claimed`
    has this hand's claims.
    """

    rules: Ruleset
    seats: int
    seat: int
    dealer: int
    hand: tuple[Card, ...]
    mesa: tuple[Card, ...]
    last: Card | None
    scores: tuple[int, int]
    piles: tuple[int, int]
    rondas: tuple[int, ...]
    plays: tuple[Move, ...]
    claimed: ClaimsMade = ()

    @property
    def history(self) -> tuple[Move | Claim, ...]:
        """This hand's plays and claims, in order."""
        return merge_history(self.plays, self.claimed)

    @property
    def may_claim(self) -> bool:
        """Whether the seat may try a claim now. It does not reveal whether cards were missed."""
        its_turn = bool(self.hand) and self.turn == self.seat
        return self.rules.by_eye and its_turn and bool(get_claimable_move(self.plays, self.claimed))

    @property
    def claims(self) -> tuple[Claim, ...]:
        """The claims open to this seat."""
        return get_missed_claims(self.plays[-1], self.mesa, self.rules) if self.may_claim else ()

    @property
    def side(self) -> int:
        return side_of(self.seat)

    @property
    def turn(self) -> int:
        return (self.dealer + 1 + len(self.plays)) % self.seats

    @property
    def deal_number(self) -> int:
        """Which deal of the hand this is, from 1."""
        return len(self.plays) // (self.seats * HAND_SIZE) + 1

    @property
    def has_silent_ronda(self) -> bool:
        """Whether the seat was just dealt a ronda that scored nothing and was not announced."""
        just_dealt = len(self.hand) == HAND_SIZE
        return just_dealt and self.seat not in self.rondas and bool(of_a_kind(self.hand, 3))

    @property
    def played_this_deal(self) -> tuple[Card, ...]:
        """The cards that this seat has played in the current deal."""
        return played_this_deal(self.plays, self.seat, self.seats, self.dealer)

    def cards_held(self, seat: int) -> int:
        """How many cards a seat holds, which everyone can see."""
        rounds, ahead = divmod(len(self.plays) % (self.seats * HAND_SIZE), self.seats)
        return HAND_SIZE - rounds - ((seat - self.dealer - 1) % self.seats < ahead)

    def legal_plays(self) -> tuple[Play, ...]:
        """Returns the plays of this seat's cards on the current mesa, whoever is to move."""
        return legal_plays(self.hand, self.mesa, self.last, self.scores[self.side], self.rules)


def seat_view(state: State, seat: int) -> SeatView:
    return _view(state, seat, state.hands[seat])


def spectator_view(state: State) -> SeatView:
    """Returns the view from seat 0, with an empty hand."""
    return _view(state, 0, ())


def _view(state: State, seat: int, hand: tuple[Card, ...]) -> SeatView:
    return SeatView(
        rules=state.rules,
        seats=state.seats,
        seat=seat,
        dealer=state.dealer,
        hand=hand,
        mesa=state.mesa,
        last=state.last,
        scores=state.scores,
        piles=pile_sizes(state),
        rondas=state.rondas,
        plays=state.plays,
        claimed=state.claimed,
    )

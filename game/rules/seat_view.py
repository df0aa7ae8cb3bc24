"""What one seat may know. It is built by listing what can be seen, never by hiding the rest."""

from dataclasses import dataclass

from .cards import HAND_SIZE, Card
from .claims import get_missed_claims
from .dealing import side_of
from .engine import pile_sizes
from .history import ClaimsMade, get_claimable_move, merge_history, played_this_deal
from .notation import Claim, Move
from .ruleset import Ruleset
from .scoring import Play, legal_plays, of_a_kind
from .state import State


@dataclass(frozen=True, slots=True)
class SeatView:
    """`scores` and `piles` are by side. `plays` is this hand's, from the seat after the dealer.

    `plays` has only the cards, one a turn. `claimed` has the claims, each after that many cards.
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
        """This hand's cards and claims, in order."""
        return merge_history(self.plays, self.claimed)

    @property
    def may_claim(self) -> bool:
        """Whether this is the seat's moment to claim, be there anything to claim or not."""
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
        """Whether this seat has just been dealt a ronda that paid nothing, so was not announced."""
        just_dealt = len(self.hand) == HAND_SIZE
        return just_dealt and self.seat not in self.rondas and bool(of_a_kind(self.hand, 3))

    @property
    def played_this_deal(self) -> tuple[Card, ...]:
        """Those of this seat's five cards that it has already played."""
        return played_this_deal(self.plays, self.seat, self.seats, self.dealer)

    def cards_held(self, seat: int) -> int:
        """How many cards a seat holds, which everyone can see."""
        rounds, ahead = divmod(len(self.plays) % (self.seats * HAND_SIZE), self.seats)
        return HAND_SIZE - rounds - ((seat - self.dealer - 1) % self.seats < ahead)

    def legal_plays(self) -> tuple[Play, ...]:
        """What this seat's cards could do to the mesa as it lies."""
        return legal_plays(self.hand, self.mesa, self.last, self.scores[self.side], self.rules)


def seat_view(state: State, seat: int) -> SeatView:
    return _view(state, seat, state.hands[seat])


def spectator_view(state: State) -> SeatView:
    """The table from behind seat 0, without any hand."""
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

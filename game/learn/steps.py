"""The classes that define a lesson, its steps and their positions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from game.rules import DECK, HAND_SIZE, Claim, Move, State, in_run_order, parse_move, play, start
from game.rules.ruleset import CLASICO
from game.tables.snapshots import Snapshot, wrap_events

LEARNER = 0
# The seed of the hand after a lesson's count. It deals no ronda, which would distract.
QUIET_SEED = f"{5:064x}"


@dataclass(frozen=True, slots=True)
class MidHandSetup:
    """A position in the middle of a hand. The learner is the dealer, and so plays last."""

    hand: str
    mesa: str
    # The moves that the seats before the learner have just made on that mesa.
    before: str = ""
    scores: tuple[int, int] = (0, 0)
    seats: int = 2
    deal: int = 2
    # The size of the learner's pile. By default it has half of the captured cards.
    pile: int | None = None
    by_eye: bool = False

    def snapshot(self, replies: list[Move]) -> Snapshot:
        """The other seats get the cards of their scripted moves, and unused cards fill the rest."""
        hand, mesa = self.hand.split(), self.mesa.split()
        before = [parse_move(text) for text in self.before.split()]
        first = self.seats - len(before)
        scripted = [*enumerate(before, first), *enumerate(replies, 1)]
        named = {*hand, *mesa, *(move.card for _, move in scripted)}
        spare = (card for card in DECK if card not in named)

        hands = [tuple(hand)]
        for seat in range(1, self.seats):
            own = [move.card for whose, move in scripted if whose == seat]
            hands.append((*own, *islice(spare, len(hand) - (seat < first) - len(own))))
        dealt = self.deal * self.seats * HAND_SIZE
        stock = tuple(islice(spare, len(DECK) - dealt))
        captured = tuple(spare)
        ours = len(captured) // 2 if self.pile is None else self.pile
        # By eye, the mesa's layout is derived from the plays, so its cards must be the latest ones.
        plays = tuple(map(Move, (*captured, *mesa) if self.by_eye else (*mesa, *captured)))
        state = State(
            replace(CLASICO, by_eye=self.by_eye),
            self.seats,
            dealer=LEARNER,
            seed=QUIET_SEED,
            stock=stock,
            hands=tuple(hands),
            hand_number=1,
            mesa=in_run_order(mesa),
            scores=self.scores,
            piles=(captured[:ours], captured[ours:]),
            plays=plays,
            ply=len(plays),
        )
        return play_moves(Snapshot(state), before)


@dataclass(frozen=True, slots=True)
class FirstDealSetup:
    """The first deal of a real match, where the learner plays first."""

    seed: int

    def snapshot(self, replies: list[Move]) -> Snapshot:
        state, events = start(CLASICO, 2, 1, f"{self.seed:064x}")
        return Snapshot(state, wrap_events(0, events))


@dataclass(frozen=True, slots=True)
class ScriptedSetup:
    """The first deal of a hand after `plays`, so that the cards can really be counted."""

    plays: str
    hand: str
    # The score before those plays.
    scores: tuple[int, int] = (0, 0)
    seats: int = 2

    def snapshot(self, replies: list[Move]) -> Snapshot:
        plays = [parse_move(text) for text in self.plays.split()]
        leader = -len(plays) % self.seats
        hands = [self.hand.split(), *([] for _ in range(1, self.seats))]
        for turn, move in (*enumerate(plays, leader), *enumerate(replies, 1)):
            hands[turn % self.seats].append(move.card)
        spare = iter([card for card in DECK if not any(card in hand for hand in hands)])
        dealt = tuple((*hand, *islice(spare, HAND_SIZE - len(hand))) for hand in hands)
        state = State(
            CLASICO,
            self.seats,
            dealer=(leader - 1) % self.seats,
            seed=QUIET_SEED,
            stock=tuple(spare),
            hands=dealt,
            hand_number=1,
            scores=self.scores,
        )
        return play_moves(Snapshot(state), plays)


@dataclass(frozen=True, slots=True)
class LessonStep:
    """Every legal move must be in `right` or have an explanation in `wrong`.

    The texts are translation message ids. %(J)s, %(Q)s and %(K)s are the names of the figures.
    """

    setup: MidHandSetup | FirstDealSetup | ScriptedSetup
    task: str
    right: str
    explanation: str
    wrong: Mapping[str, str]
    # The moves of the other seats after the right move.
    replies: str = ""

    def opening(self) -> Snapshot:
        return self.setup.snapshot([parse_move(text) for text in self.replies.split()])

    def is_right(self, move: Move | Claim) -> bool:
        return str(move) in self.right.split()

    def solved(self, move: Move | Claim) -> Snapshot:
        return play_moves(self.opening(), [move, *self.replies.split()])


@dataclass(frozen=True, slots=True)
class Lesson:
    slug: str
    title: str
    # The cards shown as its icon in the list of lessons.
    icon_cards: str
    steps: tuple[LessonStep, ...]


def play_moves(snapshot: Snapshot, moves: Iterable[Move | Claim | str]) -> Snapshot:
    for move in moves:
        snapshot = snapshot.after(*play(snapshot.state, move))
    return snapshot

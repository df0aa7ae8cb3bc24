"""The counting drill: two bots play a hand, and after each deal the player says what is left."""

import secrets
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from game.bots.choose import choose_move
from game.rules import HAND_SIZE, RANKS, SUITS, Card, Dealt, State, play, seat_view, start
from game.rules.ruleset import CLASICO
from game.tables.participants import Occupant
from game.tables.scenes.animations import build_animations
from game.tables.scenes.scene import Scene, build_table_scene
from game.tables.scenes.seats import get_seat_names
from game.tables.snapshots import RecentEvent, wrap_events
from game.web.links import url
from game.words.decks import Deck
from game.words.events import Narrator

HANDS = 1_000_000
# How many ranks are asked after each deal. After the third, what is left is the last deal.
RANKS_ASKED = {1: 3, 2: 5, 3: len(RANKS)}

_LEVELS = (1, 4)
_BOTS = tuple(Occupant(level=level) for level in _LEVELS)
_PLAYS_IN_A_DEAL = len(_BOTS) * HAND_SIZE
# A ronda would distract, and four of a kind would end the hand.
_RULES = replace(CLASICO, ronda=0, four_of_a_kind_wins=False)


@dataclass(frozen=True)
class Drill:
    """One deal of one hand. The hand's number is its seed, so a URL is all the state."""

    hand: int
    deal: int

    @classmethod
    def new(cls) -> "Drill":
        return cls(secrets.randbelow(HANDS), 1)

    @property
    def url(self) -> str:
        return url("drill-deal", self.hand, self.deal)

    @property
    def questions_url(self) -> str:
        return url("drill-questions", self.hand, self.deal)

    @property
    def following(self) -> "Drill | None":
        return Drill(self.hand, self.deal + 1) if self.deal + 1 in RANKS_ASKED else None

    @cached_property
    def _turns(self) -> list[tuple[State, tuple[RecentEvent, ...]]]:
        """The state at each ply to the end of this deal, and the play that led to it."""
        state, _ = start(_RULES, len(_BOTS), 0, f"{self.hand:064x}")
        turns: list[tuple[State, tuple[RecentEvent, ...]]] = [(state, ())]
        while state.ply < self.deal * _PLAYS_IN_A_DEAL and state.winner is None:
            move = choose_move(seat_view(state, state.turn), _LEVELS[state.turn])
            state, events = play(state, move)
            shown = (event for event in events if not isinstance(event, Dealt))
            turns.append((state, wrap_events(state.ply, shown)))
        return turns

    def played(self, rank: str) -> list[Card]:
        """The cards of a rank that have been played since the hand began."""
        return [move.card for move in self._turns[-1][0].plays if move.card[0] == rank]

    @cached_property
    def answers(self) -> dict[str, int]:
        """How many cards are left of each rank that is asked. Ranks that were played come first."""
        ranks = Random(f"{self.hand}:{self.deal}").sample(RANKS, len(RANKS))
        asked = sorted(ranks, key=lambda rank: not self.played(rank))[: RANKS_ASKED[self.deal]]
        return {rank: len(SUITS) - len(self.played(rank)) for rank in RANKS if rank in asked}

    def scene(self, deck: Deck, is_watched: bool) -> Scene:
        """The table before the deal or, with the animations of its plays, after it."""
        turns = self._turns[-_PLAYS_IN_A_DEAL - 1 :]
        state = turns[-1 if is_watched else 0][0]
        events = [event for _, played in turns[1:] for event in played] if is_watched else []
        narrator = Narrator(deck, get_seat_names(_BOTS), None)
        animations = build_animations(events, 0, narrator, _RULES, set())
        return build_table_scene(
            state,
            _BOTS,
            narrator,
            behind=None,
            turn=None,
            hand=(),
            captions=[animation.text for animation in animations[-1:]],
            animations=animations,
            version=state.ply,
        )

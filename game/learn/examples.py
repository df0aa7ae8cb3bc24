"""Positions worked out by the engine, for the rules page and the sandbox to draw."""

from dataclasses import dataclass
from itertools import cycle

from game.rules import RANKS, Card, Play, Position, Ruleset
from game.rules.scoring import WINNING_SCORE
from game.words import plays
from game.words.decks import Deck


@dataclass(frozen=True, slots=True)
class Example:
    position: Position
    play: Play

    @property
    def score_after(self) -> int:
        return self.position.score + self.play.points

    @property
    def wins(self) -> bool:
        return self.score_after >= WINNING_SCORE

    def role(self, card: Card) -> str:
        """What the play does with a card of the mesa."""
        if card in self.play.move.targets:
            return "target"
        if any(card in claim.cards for claim in self.play.missed):
            return "missed"
        return "in-run" if card in self.play.run else "stays"

    def caption(self, deck: Deck) -> str:
        return plays.preview(self.play, deck)


# Suits never matter, so a position is given by ranks. The card played is always an oros.
MESA_CARDS = {rank: rank + suit for rank, suit in zip(RANKS, cycle("ceb"))}


def build_examples(
    rules: Ruleset, card: str, mesa: str, last: str = "", score: int = 0
) -> list[Example]:
    """Every way to play a rank on a mesa of ranks, as in ``worked(rules, "7", "34J")``."""
    cards = tuple(MESA_CARDS[rank] for rank in sorted(mesa, key=RANKS.index))
    position = Position((card + "o",), cards, MESA_CARDS.get(last), score, rules)
    return [Example(position, play) for play in position.legal_plays()]

"""Example plays for the rules page and the sandbox. The engine computes all their results."""

from dataclasses import dataclass, replace
from itertools import cycle

from game.rules import RANKS, Card, Play, Position, Ruleset, count_piles, scoring
from game.rules.counting import FALLA_STOPS_AT, HALF_THE_DECK
from game.words import plays
from game.words.counts import award_sentence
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
        return self.score_after >= scoring.WINNING_SCORE

    def role(self, card: Card) -> str:
        """Returns the CSS class that shows what the play does with a card of the mesa."""
        if card in self.play.move.targets:
            return "target"
        if any(card in claim.cards for claim in self.play.missed):
            return "missed"
        return "in-run" if card in self.play.run else "stays"

    def caption(self, deck: Deck) -> str:
        return plays.preview(self.play, deck)


# Examples are written with ranks only. The card played is an oros, so the mesa uses other suits.
MESA_CARDS = {rank: rank + suit for rank, suit in zip(RANKS, cycle("ceb"))}


def build_position(
    rules: Ruleset, card: str, mesa: str, last: str = "", score: int = 0
) -> Position:
    """Builds a position from ranks, as in ``build_position(rules, "7", "34J")``."""
    cards = tuple(MESA_CARDS[rank] for rank in sorted(mesa, key=RANKS.index))
    return Position((card + "o",), cards, MESA_CARDS.get(last), score, rules)


def get_examples(position: Position, *, missing: bool = False) -> list[Example]:
    """Returns the plays that miss no cards or, with `missing`, the by-eye plays that do."""
    legal = position.legal_plays()
    return [Example(position, play) for play in legal if bool(play.missed) == missing]


@dataclass(frozen=True, slots=True)
class Rulebook:
    """The numbers and examples of the rules page, so that its text repeats no rule."""

    rules: Ruleset

    goal = scoring.WINNING_SCORE
    caida = scoring.CAIDA_POINTS
    limpia = scoring.LIMPIA_POINTS
    limpia_stops_at = scoring.LIMPIA_STOPS_AT
    ronda_stops_at = scoring.RONDA_STOPS_AT
    zapatero_under = scoring.ZAPATERO_UNDER
    falla_stops_at = FALLA_STOPS_AT

    def examples(self, card: str, mesa: str, last: str = "", score: int = 0) -> list[Example]:
        return get_examples(build_position(self.rules, card, mesa, last, score))

    def missing_examples(self, card: str, mesa: str) -> list[Example]:
        position = build_position(replace(self.rules, by_eye=True), card, mesa)
        return get_examples(position, missing=True)

    def example(self, card: str, mesa: str, last: str = "", score: int = 0) -> Example:
        (only,) = self.examples(card, mesa, last, score)
        return only

    def pile_points(self) -> dict[int, int]:
        """Returns the points for the larger pile, by its most common sizes."""
        return {
            cards: count_piles((cards, 12), (0, 0), 0, self.rules).points(0)
            for cards in range(HALF_THE_DECK - 1, HALF_THE_DECK + 7)
        }

    def explain_count(self, ours: int, theirs: int, score: int = 0) -> str:
        count = count_piles((ours, theirs), (score, 0), 0, self.rules)
        return " ".join(award_sentence(award, count) for award in count.awards)

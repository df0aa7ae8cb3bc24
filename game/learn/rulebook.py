"""What the rules page asks of the engine. Its text states no result of its own."""

from dataclasses import dataclass, replace

from game.rules import Ruleset, count_piles, scoring
from game.rules.counting import FALLA_STOPS_AT, HALF_THE_DECK
from game.words.counts import award_sentence

from .examples import Example, build_examples


@dataclass(frozen=True, slots=True)
class Rulebook:
    rules: Ruleset

    goal = scoring.WINNING_SCORE
    caida = scoring.CAIDA_POINTS
    limpia = scoring.LIMPIA_POINTS
    limpia_stops_at = scoring.LIMPIA_STOPS_AT
    ronda_stops_at = scoring.RONDA_STOPS_AT
    zapatero_under = scoring.ZAPATERO_UNDER
    falla_stops_at = FALLA_STOPS_AT

    def ways(self, card: str, mesa: str, last: str = "", score: int = 0) -> list[Example]:
        """The ways that miss nothing."""
        return [
            way
            for way in build_examples(self.rules, card, mesa, last, score)
            if not way.play.missed
        ]

    def oversights(self, card: str, mesa: str) -> list[Example]:
        """The other ways, which only a table that plays by eye allows."""
        ways = build_examples(replace(self.rules, by_eye=True), card, mesa)
        return [way for way in ways if way.play.missed]

    def example(self, card: str, mesa: str, last: str = "", score: int = 0) -> Example:
        (only,) = self.ways(card, mesa, last, score)
        return only

    def pile_pays(self) -> dict[int, int]:
        """What the larger pile pays, for the sizes that come up most."""
        return {
            cards: count_piles((cards, 12), (0, 0), 0, self.rules).points(0)
            for cards in range(HALF_THE_DECK - 1, HALF_THE_DECK + 7)
        }

    def counted(self, ours: int, theirs: int, score: int = 0) -> str:
        count = count_piles((ours, theirs), (score, 0), 0, self.rules)
        return " ".join(award_sentence(award, count) for award in count.awards)

"""Does the strategy course's advice win? `python -m tests.benchmarks.strategy_advice --help`

A player is a list of preferences, applied in order, with ties broken at random. For each
piece of advice, a player who follows it meets one who does not, and who is otherwise the same.
Every deal is played twice, with the sides swapped. Advice is taught only if the whole 95%
interval of its share of the chicas is above 50%.
"""

import argparse
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import NamedTuple

from game.bots.arena import deal_seed, summarize
from game.bots.choose import choose_move
from game.bots.deductions import cards_won, count_unseen, deal_start, declined_ranks
from game.rules import PRESETS, RANKS, play, rank_of, seat_view, start
from game.rules.scoring import LIMPIA_STOPS_AT, legal_plays

RULES = PRESETS["clasico"]


@cache
def replies(mesa):
    return legal_plays([rank + "o" for rank in RANKS], mesa, None, 0, RULES)


def count_replies(view, play, unseen, is_counted):
    answers = filter(is_counted, replies(play.mesa_after(view.mesa)))
    return sum(unseen[rank] for rank in {rank_of(answer.move.card) for answer in answers})


def is_paired(view, play):
    return sum(card[0] == play.move.card[0] for card in view.hand) > 1


def points(view, play, unseen):
    return play.points


def captures(view, play, unseen):
    return bool(play.takes)


def most_cards(view, play, unseen):
    return cards_won(play)


def fewest_unseen(view, play, unseen):
    return -unseen[rank_of(play.move.card)]


def fewest_caidas(view, play, unseen):
    return 0 if play.takes else fewest_unseen(view, play, unseen)


def fewest_points(view, play, unseen):
    limpias = count_replies(view, play, unseen, lambda answer: answer.limpia)
    return fewest_caidas(view, play, unseen) - limpias


def fewest_points_at_38(view, play, unseen):
    is_at_38 = view.scores[1 - view.side] >= LIMPIA_STOPS_AT
    return (fewest_caidas if is_at_38 else fewest_points)(view, play, unseen)


def declined_rank(view, play, unseen):
    return not play.takes and rank_of(play.move.card) in declined_ranks(view)


def lay_from_pair(view, play, unseen):
    return not play.takes and is_paired(view, play)


def match_from_pair(view, play, unseen):
    """The bait: the rival sees two of the rank go, and lays the third for the card kept."""
    is_match = len(play.move.targets) == 1
    return is_match and is_paired(view, play) and unseen[rank_of(play.move.card)] > 0


def keep_caida_cards(view, play, unseen):
    is_spare = is_paired(view, play) or not unseen[rank_of(play.move.card)]
    return view.scores[view.side] >= LIMPIA_STOPS_AT and is_spare


def leave_partners_card(view, play, unseen):
    is_partners_turn_past = len(view.plays) - 2 >= deal_start(view)
    return not (is_partners_turn_past and view.plays[-2].card in play.takes)


def fewest_captures(view, play, unseen):
    """A rival who cannot capture must lay a card, on which the partner may fall."""
    return -count_replies(view, play, unseen, lambda answer: answer.takes)


class Advice(NamedTuple):
    name: str
    player: list
    rival: list
    seats: int = 2
    # Advice for the end of a chica is measured from this score. Such chicas are short.
    scores: tuple[int, int] = (0, 0)


BEGINNER = [points, captures]
COUNTS = [*BEGINNER, fewest_caidas]
CAREFUL = [*BEGINNER, fewest_points]
READS = [*BEGINNER, declined_rank, fewest_points]
PAIRS = [*CAREFUL, lay_from_pair]
RACES = [points, most_cards, *PAIRS[2:]]
FINISHES = [points, most_cards, fewest_points_at_38, lay_from_pair]
ADVICE = {
    "unseen": Advice("Lay the rank with the fewest unseen", COUNTS, BEGINNER),
    "limpia": Advice("Leave no limpia", CAREFUL, COUNTS),
    "declined": Advice("Lay a rank that the rival let pass", READS, CAREFUL),
    "pair": Advice("Of equal risks, lay one of a pair", PAIRS, CAREFUL),
    "bait": Advice(
        "Match with one of a pair, as bait", [points, match_from_pair, *PAIRS[1:]], PAIRS
    ),
    "cards": Advice("Take the most cards", RACES, PAIRS),
    "38": Advice("Against 38, fear only the caída", FINISHES, RACES, scores=(30, 38)),
    "capture": Advice(
        "Against 38, capture before laying",
        FINISHES,
        [points, fewest_unseen, *FINISHES[1:]],
        scores=(30, 38),
    ),
    "keep": Advice(
        "At 38, keep the cards that can fall",
        [points, keep_caida_cards, *FINISHES[1:]],
        FINISHES,
        scores=(30, 38),
    ),
    "partner": Advice(
        "Take your partner's card, and do not leave it",
        FINISHES,
        [points, leave_partners_card, *FINISHES[1:]],
        seats=4,
    ),
    "four": Advice("With four seats, count all the cards", COUNTS, BEGINNER, seats=4),
    "force": Advice("Leave the next rival no capture", [*FINISHES, fewest_captures], FINISHES, 4),
}


def follow(preferences, view):
    plays, unseen = list(view.legal_plays()), count_unseen(view)
    Random(f"{view.hand} {len(view.plays)}").shuffle(plays)
    for rate in preferences:
        if len(plays) > 1:
            ratings = {each: rate(view, each, unseen) for each in plays}
            plays = [each for each in plays if ratings[each] == max(ratings.values())]
    return plays[0].move


def measure(first, second, pairs, seats=2, scores=(0, 0)):
    def winner(sides, seed):
        state, _ = start(RULES, seats, int(seed, 16) % seats, seed)
        if any(scores):
            state = replace(state, scores=scores, rondas=())
        while state.winner is None:
            state, _ = play(state, sides[state.turn % 2](seat_view(state, state.turn)))
        return state.winner

    seeds = (deal_seed("advice", number) for number in range(pairs))
    wins = [(winner((first, second), s) == 0) + winner((second, first), s) for s in seeds]
    result = summarize(wins)
    return f"{result.share:.1%} ±{50 * (result.high - result.low):.1f} of {result.chicas:,}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", help=f"of {', '.join(ADVICE)} and levels; all by default"
    )
    parser.add_argument("--pairs", type=int, default=2000)
    options = parser.parse_args()
    for name in options.names or [*ADVICE, "levels"]:
        if name == "levels":
            for level in (4, 5):
                bot = partial(choose_move, level=level)
                figure = measure(partial(follow, FINISHES), bot, options.pairs // 4)
                print(f"The whole course against level {level}: {figure}", flush=True)
            continue
        advice = ADVICE[name]
        players = partial(follow, advice.player), partial(follow, advice.rival)
        pairs = options.pairs * (5 if any(advice.scores) else 1)
        figure = measure(*players, pairs, advice.seats, advice.scores)
        print(f"{advice.name}: {figure}", flush=True)

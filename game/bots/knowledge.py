"""What follows for certain from a seat's view, in plain Python."""

from hashlib import sha256

from game.rules import DECK, HAND_SIZE, Move, Play, SeatView, count_piles, rank_of
from game.rules.scoring import CAIDAS_TO_WIN, WINNING_SCORE


def digest(view: SeatView, purpose: str) -> int:
    """The bots' only source of chance, so that the same view always gets the same move."""
    cards = [*sorted(view.hand), "/", *(move.card for move in view.plays)]
    text = f"{purpose} {view.scores[0]} {view.scores[1]} {' '.join(cards)}"
    return int.from_bytes(sha256(text.encode()).digest()[:8], "big")


def unseen(view: SeatView, memory: int = len(DECK)) -> list[int]:
    """How many cards of each rank could be anywhere, to one who recalls that many plays."""
    recalled = view.plays[max(len(view.plays) - memory, 0) :]
    counts = [4] * 10
    for card in {*view.hand, *view.mesa, *(move.card for move in recalled)}:
        counts[rank_of(card)] -= 1
    return counts


def deal_start(view: SeatView) -> int:
    """How many of this hand's plays belong to earlier deals."""
    return len(view.plays) - len(view.plays) % (HAND_SIZE * view.seats)


def closes_deal(view: SeatView) -> bool:
    return (len(view.plays) + 1) % (HAND_SIZE * view.seats) == 0


def declined_ranks(view: SeatView) -> set[int]:
    """Ranks that the next seat could have fallen on in this deal, had it played one."""
    plays: tuple[Move, ...] = view.plays
    return {
        rank_of(plays[turn - 1].card)
        for turn in range(len(plays) + 1 - view.seats, deal_start(view), -view.seats)
        if not plays[turn - 1].targets and plays[turn].card[0] != plays[turn - 1].card[0]
    }


def caidas_running(view: SeatView, *, rivals: bool = False) -> int:
    """How many of a side's latest turns were all caídas."""
    streak = 0
    for turn in range(len(view.plays) - (1 if rivals else 2), 0, -2):
        opens_deal = turn % (HAND_SIZE * view.seats) == 0
        if opens_deal or view.plays[turn].targets != (view.plays[turn - 1].card,):
            break
        streak += 1
    return streak


def wins_chica(view: SeatView, play: Play) -> bool:
    """Whether the chica is won before anyone else plays: on points, on caídas or on the count."""
    scores, piles = list(view.scores), list(view.piles)
    scores[view.side] += play.points
    if play.caida and view.rules.four_caidas_win and caidas_running(view) + 1 >= CAIDAS_TO_WIN:
        return True
    if len(view.plays) + 1 == len(DECK):
        piles[view.side] += cards_won(play)
        count = count_piles((piles[0], piles[1]), (scores[0], scores[1]), view.dealer, view.rules)
        scores[view.side] += count.points(view.side)
    return scores[view.side] >= WINNING_SCORE


def cards_won(play: Play) -> int:
    """The cards that go to the pile, the one played included."""
    return len(play.takes) + 1 if play.takes else 0

from dataclasses import replace

from game.bots.choose import choose_move
from game.bots.hints import Why, explain, hint
from game.rules import DECK, ChicaWon, Move, Position, play

from .games import chica, mover_view, view_after


def claims(state, earlier, given):
    """What each reason asserts, worked out from the true state and the deal's earlier states."""
    view, rank, count = mover_view(state), given.rank, given.count
    options = view.legal_plays()
    made = next(option for option in options if option.move == given.move)
    gone = [move.card for move in state.plays]
    outside = [card for card in DECK if card not in gone and card not in view.hand]
    laid = not made.takes

    def copies(cards, of=rank):
        return sum(card[0] == of for card in cards)

    def answers(option, cards):
        score = state.scores[1 - view.side]
        position = Position(tuple(cards), option.mesa_after(view.mesa), None, score, view.rules)
        return position.legal_plays()

    def allows_limpia(option):
        return any(answer.limpia and answer.points for answer in answers(option, outside))

    def risks():
        return [copies(outside, option.move.card[0]) for option in options if not option.takes]

    return {
        Why.WINS_CHICA: lambda: any(
            isinstance(event, ChicaWon) and event.chica.winner == view.side
            for event in play(state, given.move)[1]
        ),
        Why.CAIDA_Y_LIMPIA: lambda: made.caida and made.limpia and made.points == count,
        Why.CAIDA: lambda: made.caida and made.points == count,
        Why.LIMPIA: lambda: made.limpia and made.points == count > 0,
        Why.ONLY_MOVE: lambda: len({(o.move.card[0], o.takes) for o in options}) == 1,
        Why.MOST_CARDS: lambda: count - 1 == len(made.takes) == max(len(o.takes) for o in options),
        Why.RANK_GONE: lambda: laid and copies(gone) == count == 3,
        Why.HOLDS_THE_REST: lambda: laid and copies(view.hand) == count == 4 - copies(gone),
        Why.RIVAL_DECLINED: lambda: any(
            then.turn == (view.seat + 1) % view.seats and move.card[0] != rank == then.last[0]
            for then, move in earlier
            if then.last
        ),
        Why.HOLDS_PAIR: lambda: laid and copies(view.hand) == count > 1,
        Why.LEAVES_NO_LIMPIA: lambda: not allows_limpia(made) and any(map(allows_limpia, options)),
        Why.LOWEST_RISK: lambda: laid and copies(outside) == count == min(risks()) < max(risks()),
        Why.SAFE_CAPTURE: lambda: not laid and count == len(made.takes) + 1,
        Why.KEEPS_CAPTURE: lambda: any(
            later.takes for later in answers(made, set(view.hand) - {given.move.card})
        ),
        Why.BEST_CHANCE: lambda: True,
    }


def test_the_reason_for_any_move_is_true_and_every_reason_occurs():
    seen = set()
    for number in range(6):
        for seats in (2, 4):
            turns = chica(number, seats)
            for turn, (state, _) in enumerate(turns):
                earlier = turns[turn - len(state.plays) % (5 * seats) : turn]
                view = mover_view(state)
                for option in view.legal_plays():
                    given = explain(view, option.move)
                    assert claims(state, earlier, given)[given.why](), (view, given)
                    seen.add(given.why)
    assert seen == set(Why)


def test_a_hint_is_the_top_levels_move():
    view = view_after("Qo Ko Kc:Ko 2o", "Ke Kb 5e", scores=(30, 38))
    given = hint(view)
    assert given.move == choose_move(view, 7)
    assert (given.why, given.rank, given.count) == (Why.HOLDS_THE_REST, "K", 2)


def test_a_limpia_that_pays_nothing_is_not_the_reason():
    view = view_after("3e 4b", "7o Jc 2e 2b")
    move = Move("7o", ("3e", "4b"))
    assert explain(view, move).why == Why.LIMPIA
    assert explain(replace(view, scores=(38, 0)), move).why == Why.MOST_CARDS

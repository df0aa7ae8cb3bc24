from dataclasses import replace

from game.bots.choose import choose_move
from game.bots.deductions import complete_plays
from game.bots.hints import HintReason, explain, hint
from game.rules import DECK, ChicaWon, Claim, Move, Position, play

from .games import chica, mover_view, view_after


def claims(state, earlier, given):
    """What each reason asserts, worked out from the true state and the deal's earlier states."""
    view, rank, count = mover_view(state), given.rank, given.count
    options = view.legal_plays()
    caida = next((o for o in options if o.caida and not o.missed), None)
    if isinstance(given.move, Claim):
        return {
            HintReason.CLAIM: lambda: not caida and count == len(given.cards),
            HintReason.MORE_THAN_CAIDA: lambda: (
                len(given.cards) - len(caida.takes) - 1 == count > 0
            ),
        }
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

    def most_left(option):
        return max((len(answer.takes) for answer in answers(option, outside)), default=0)

    def holds_back_ronda():
        dealt = [*view.hand, *view.played_this_deal]
        pays = view.rules.caida_en_ronda and state.scores[1 - view.side] < 30
        has_one = any(copies(dealt, card[0]) >= 3 for card in view.hand)
        return pays and view.seat in state.rondas and has_one and copies(dealt) < 3

    return {
        HintReason.CAIDA_OPENS_LIMPIA: lambda: allows_limpia(caida) and not allows_limpia(made),
        HintReason.MORE_THAN_CAIDA: lambda: len(made.takes) - len(caida.takes) == count > 0,
        HintReason.CAIDA_CARD_WAITS: lambda: (
            state.last in made.mesa_after(view.mesa) and not copies(outside, state.last[0])
        ),
        HintReason.CAIDA_OPENS_MORE: lambda: most_left(caida) > most_left(made),
        HintReason.CAIDA_PLAYS_WORSE: lambda: caida and not made.points,
        HintReason.KEEPS_RONDA: holds_back_ronda,
        HintReason.WINS_CHICA: lambda: any(
            isinstance(event, ChicaWon) and event.chica.winner == view.side
            for event in play(state, given.move)[1]
        ),
        HintReason.CAIDA_Y_LIMPIA: lambda: made.caida and made.limpia and made.points == count,
        HintReason.CAIDA: lambda: made.caida and made.points == count,
        HintReason.LIMPIA: lambda: made.limpia and made.points == count > 0,
        HintReason.ONLY_MOVE: lambda: len({(o.move.card[0], o.takes) for o in options}) == 1,
        HintReason.MOST_CARDS: lambda: (
            count - 1 == len(made.takes) == max(len(o.takes) for o in options)
        ),
        HintReason.RANK_GONE: lambda: laid and copies(gone) == count == 3,
        HintReason.HOLDS_THE_REST: lambda: laid and copies(view.hand) == count == 4 - copies(gone),
        HintReason.RIVAL_DECLINED: lambda: any(
            then.turn == (view.seat + 1) % view.seats and move.card[0] != rank == then.last[0]
            for then, move in earlier
            if then.last
        ),
        HintReason.HOLDS_PAIR: lambda: laid and copies(view.hand) == count > 1,
        HintReason.LEAVES_NO_LIMPIA: lambda: (
            not allows_limpia(made) and any(map(allows_limpia, options))
        ),
        HintReason.LOWEST_RISK: lambda: (
            laid and copies(outside) == count == min(risks()) < max(risks())
        ),
        HintReason.SAFE_CAPTURE: lambda: not laid and count == len(made.takes) + 1,
        HintReason.KEEPS_CAPTURE: lambda: any(
            later.takes for later in answers(made, set(view.hand) - {given.move.card})
        ),
        HintReason.BEST_CHANCE: lambda: True,
    }


def test_the_reason_for_any_move_is_true_and_every_reason_occurs():
    seen = set()
    for number in range(6):
        for seats in (2, 4):
            turns = chica(number, seats)
            for turn, (state, _) in list(enumerate(turns))[:: 1 if number > 2 else 3]:
                cards = [each for each in turns[:turn] if isinstance(each[1], Move)]
                earlier = cards[len(cards) - len(state.plays) % (5 * seats) :]
                view = mover_view(state)
                for move in [*view.claims, *(option.move for option in complete_plays(view))]:
                    given = explain(view, move)
                    assert claims(state, earlier, given)[given.why](), (view, given)
                    seen.add(given.why)
    assert seen == set(HintReason)


def test_a_hint_is_the_top_levels_move():
    view = view_after("Qo Ko Kc:Ko 2o", "Ke Kb 5e", scores=(30, 38))
    given = hint(view)
    assert given.move == choose_move(view, 7)
    assert (given.why, given.rank, given.count) == (HintReason.HOLDS_THE_REST, "K", 2)


def test_a_limpia_that_pays_nothing_is_not_the_reason():
    view = view_after("3e 4b", "7o Jc 2e 2b")
    move = Move("7o", ("3e", "4b"))
    assert explain(view, move).why == HintReason.LIMPIA
    assert explain(replace(view, scores=(38, 0)), move).why == HintReason.MOST_CARDS

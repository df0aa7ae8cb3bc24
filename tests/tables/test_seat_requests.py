"""Someone who comes late, or on another phone, gets a seat only when another person agrees."""

import re
from datetime import timedelta

import pytest

from game.players import erasure
from game.tables.models import Match, Seat
from game.tables.services import deletion
from tests.harness.factories import (
    PlayerClient,
    advance,
    code_in,
    goes_away,
    let_time_pass,
    offered_moves,
    seated,
    shown_cards,
    table,
)
from tests.players.helpers import link_of, matches_of


def answer(person, code, yes=True):
    form = re.search(
        r'name="onlooker" value="(\d+)">\s*<input [^>]*value="(\d)"', person.page(code)
    )
    return person.act(code, "decide", onlooker=form[1], seat=form[2], **({"yes": 1} if yes else {}))


def hand(code, seat):
    state = table(code).snapshot.state
    return {*state.hands[seat], *state.mesa}


def on_another_phone(ana, luis):
    code, phone = seated(ana, luis), PlayerClient()
    goes_away(ana)
    assert not shown_cards(phone.act(code, "ask", seat=0))
    answer(luis, code)
    return code, phone


def test_a_latecomer_takes_a_bots_seat_and_no_credit_for_its_plays(ana, luis, rosa, pepe):
    code = seated(ana, luis, rosa, 4)
    advance(code, 39)
    assert "Type a name" in pepe.act(code, "ask", seat=3)
    assert shown_cards(pepe.act(code, "ask", seat=3, name="Pepe")) == set(
        table(code).snapshot.state.mesa
    )
    assert "Pepe asks for Tortuga’s seat" in luis.page(code)
    answer(rosa, code)
    assert "Pepe takes over from the bot. Rosa agreed." in luis.page(code)
    assert offered_moves(pepe.page(code))
    assert "You lay" not in pepe.read(f"/t/{code}/log/")
    luis.act(code, "resign")
    pepe.act(code, "resign")
    assert Seat.objects.filter(player=pepe.id, caidas=0, limpias=0).exists()


def test_another_phone_gets_the_hand_but_not_the_history(ana, luis):
    code, phone = on_another_phone(ana, luis)
    assert "Ana’s cards are now on another device. Luis agreed." in luis.page(code)
    assert shown_cards(phone.page(code)) == hand(code, 0)
    assert code in phone.read("/")
    advance(code)
    assert (matches_of(phone), matches_of(ana)) == (set(), {code})
    assert "partly on another device" in ana.read("/me/")
    luis.act(code, "rematch")
    assert table(code_in(phone.post(f"/t/{code}/rematch/").url)).occupants[0].player == phone.id


def test_the_owner_gets_it_back_by_looking_at_the_table(ana, luis):
    code, phone = on_another_phone(ana, luis)
    assert not shown_cards(ana.get(f"/t/{code}/?hidden=1").text)
    moves = offered_moves(ana.page(code))
    assert moves
    assert "back on the first device" in (page := phone.page(code))
    assert not shown_cards(page)
    assert "do not have a seat" in phone.act(code, "move", move=moves[0], ply=0)


@pytest.mark.parametrize("case", ["is there", "public", "seated", "saw another hand", "solo"])
def test_seats_that_cannot_be_asked_for(ana, luis, rosa, case):
    code = seated(ana, 1) if case == "solo" else seated(ana, 1, luis, 1, public=case == "public")
    asker, seat = (luis if case == "seated" else rosa), 0 if case == "is there" else 1
    if case == "saw another hand":
        goes_away(ana)
        rosa.act(code, "ask", seat=0)
        answer(luis, code)
        ana.page(code)
    assert "cannot be asked for" in asker.act(code, "ask", seat=seat, name="Rosa")


def test_a_request_dies_when_the_owner_returns_and_three_refusals_are_final(ana, luis, rosa):
    code = seated(ana, luis)
    goes_away(ana)
    for _ in range(3):
        rosa.act(code, "ask", seat=0)
        assert "do not have a seat" in rosa.act(code, "decide", onlooker=1, seat=0, yes=1)
        answer(luis, code, yes=False)
    assert "cannot be asked for" in rosa.act(code, "ask", seat=0)
    PlayerClient().act(code, "ask", seat=0)
    ana.page(code)
    late = luis.act(code, "decide", onlooker=table(code).watchers[1].id, seat=0, yes=1)
    assert "no longer stands" in late


@pytest.mark.parametrize("owner", ["came back and went again", "resigned", "deleted their data"])
def test_a_request_is_for_the_seat_as_it_was_then(ana, luis, rosa, pepe, owner):
    code = seated(ana, luis, rosa, 4)
    goes_away(ana)
    pepe.act(code, "ask", seat=0)
    if owner == "resigned":
        ana.act(code, "resign")
    elif owner == "deleted their data":
        erasure.erase(ana.id)
    else:
        ana.page(code)
        goes_away(ana)
    assert 'name="onlooker"' not in luis.page(code)
    assert "You have asked" not in pepe.page(code)
    late = luis.act(code, "decide", onlooker=table(code).watchers[0].id, seat=0, yes=1)
    assert "no longer stands" in late


@pytest.mark.parametrize("then", ["changes phones", "has his name hidden"])
def test_whoever_left_never_gets_the_seat_back_from_its_taker(ana, luis, rosa, pepe, then):
    code = seated(ana, luis, rosa, 4)
    ana.act(code, "resign")
    pepe.act(code, "ask", seat=0, name="Pepe")
    answer(rosa, code)
    if then == "changes phones":
        goes_away(pepe)
        (pepe := PlayerClient()).act(code, "ask", seat=0)
        answer(rosa, code)
        assert "Pepe’s cards are now on another device" in luis.page(code)
    else:
        deletion.hide_name(pepe.id)
        assert table(code).occupants[0].name == ""
    assert not shown_cards(ana.page(code))
    assert offered_moves(pepe.page(code))


def test_twenty_watchers_can_ask_or_chat(ana, luis):
    code, watchers = seated(ana, 1, luis, 1, host=0), [PlayerClient() for _ in range(21)]
    ana.act(code, "open-chat", allowed="on")
    goes_away(luis)
    for watcher in watchers[:20]:
        assert "You have asked" in watcher.act(code, "ask", seat=2)
    assert "room for 20 watchers" in watchers[20].act(code, "ask", seat=1, name="Rosa")
    assert "room for 20 watchers" in watchers[20].act(code, "join-chat", name="Rosa")
    assert "You have asked" in watchers[0].act(code, "ask", seat=1, name="Pepe")


def test_a_seat_that_was_left_can_be_taken_over_and_stays_its_owners_loss(ana, luis, rosa, pepe):
    code = seated(ana, luis, rosa, 4)
    ana.act(code, "resign")
    pepe.act(code, "ask", seat=0, name="Pepe")
    answer(rosa, code)
    assert not shown_cards(ana.page(code))
    assert shown_cards(pepe.page(code)) == hand(code, 0)


def test_the_log_and_the_replay_give_each_play_in_a_left_seat_to_its_maker(ana, luis, rosa, pepe):
    def tellers(page):
        return set(re.findall(r"(You|Ana|Pepe) (?:lay|match|take)e?s? (?:the|\w \+)", page))

    code = seated(ana, luis, rosa, 4)
    advance(code, 1)
    ana.act(code, "resign")
    pepe.act(code, "ask", seat=0, name="Pepe")
    answer(rosa, code)
    advance(code, 4)
    assert tellers(pepe.read(f"/t/{code}/log/?since=1")) == {"Ana"}
    assert tellers(pepe.read(f"/t/{code}/log/")) == {"Ana", "You"}
    goes_away(rosa)
    let_time_pass(code, timedelta(minutes=2))
    pepe.act(code, "resign")
    assert tellers(ana.read(f"/t/{code}/replay/")) == {"You", "Pepe"}
    for step, teller in ((1, "You"), (5, "Pepe")):
        page = ana.read(f"/t/{code}/replay/?step={step}")
        assert tellers(re.search(r'class="caption">(.*?)</div>', page, re.S)[1]) == {teller}
    assert "Pepe resigned" in page
    assert "Pepe resigned" in luis.read(f"/t/{code}/log/")


@pytest.mark.parametrize("how", ["owner deletes", "borrower deletes", "merge", "merge back"])
def test_a_borrowed_seat_survives_what_happens_to_its_players(ana, luis, how):
    code, phone = on_another_phone(ana, luis)
    if "deletes" in how:
        erasure.erase(ana.id if "owner" in how else phone.id)
    else:
        (phone if how == "merge" else ana).post(link_of(ana if how == "merge" else phone))
    player = ana if how == "borrower deletes" else phone
    assert offered_moves(player.page(code))
    assert Match.objects.get().status == "playing"

import re

import pytest

from game.tables.forms import MAX_CHAT
from game.tables.services.chat import MAX_MESSAGES
from tests.harness.factories import deal, table


def test_chat_stays_text_and_is_for_the_players(ana, luis, rosa):
    code = deal(ana, luis)
    ana.act(code, "say", text=" <b>hola</b>\u202e\n ñaño ")
    ana.act(code, "say", saying="juez")
    assert "&lt;b&gt;hola&lt;/b&gt; ñaño" in luis.get(f"/t/{code}/").text
    watching = rosa.page(code)
    assert "hola" not in watching
    assert 'class="said">¡Dos, señor juez!' in watching


@pytest.mark.parametrize(
    ("text", "public", "message"),
    [
        ("hola", True, "no chat"),
        (" ", False, "Type something"),
        ("x" * (MAX_CHAT + 1), False, "up to 140"),
    ],
)
def test_chat_that_is_refused(ana, luis, text, public, message):
    code = deal(ana, luis, public=public)
    assert message in ana.act(code, "say", text=text)
    assert table(code).talk == ()


def test_spectators_cannot_write(ana, luis, rosa):
    code = deal(ana, luis)
    assert "do not have a seat" in rosa.act(code, "say", saying="clap")
    assert table(code).talk == ()


def test_only_the_latest_remarks_are_kept(ana, luis):
    code = deal(ana, luis)
    for number in range(MAX_MESSAGES + 2):
        ana.act(code, "say", text=str(number))
    assert [remark.text for remark in table(code).talk] == [
        str(n) for n in range(2, MAX_MESSAGES + 2)
    ]


def test_remarks_follow_their_speaker_and_leave_with_them(ana, luis, rosa):
    code = ana.invite(seats=4)
    luis.join(code)
    luis.act(code, "say", text="mi número")
    luis.act(code, "swap", seat=1, to=3)
    (first,) = table(code).talk
    assert first.seat == 3
    luis.post(f"/t/{code}/leave/")
    ana.act(code, "say", text="chao")
    (second,) = table(code).talk
    assert (second.text, second.number > first.number) == ("chao", True)


def test_what_was_typed_stays_with_those_who_were_there(ana, luis, rosa):
    code = ana.invite(seats=4)
    luis.join(code)
    luis.act(code, "say", text="mi número")
    ana.act(code, "publish", public="on")
    assert "mi número" not in rosa.page(code) + rosa.join(code)
    ana.act(code, "swap", seat=1, to=2)
    assert "mi número" not in rosa.page(code)
    assert "mi número" in luis.page(code)
    assert "The table is now public" in luis.page(code)


def test_a_mute_names_the_person_and_not_the_seat(ana, luis):
    code = ana.invite(seats=4)
    luis.join(code)
    luis.act(code, "say", saying="dar")
    before = re.findall(r'data-(?:mute|tag)="(\w+)"', ana.page(code))
    luis.act(code, "swap", seat=1, to=3)
    assert re.findall(r'data-(?:mute|tag)="(\w+)"', ana.page(code)) == before
    assert (len(before), len(set(before))) == (2, 1)


def test_the_host_can_let_watchers_chat_from_then_on(ana, luis, rosa, pepe):
    code = deal(ana, luis, host=0)
    ana.act(code, "say", text="antes")
    assert "Only people with a seat" in rosa.act(code, "join-chat", name="Rosa")
    assert "Only the host" in luis.act(code, "open-chat", allowed="on")
    ana.act(code, "open-chat", allowed="on")
    rosa.act(code, "join-chat", name="Rosa")
    assert "Rosa is watching, and is in the chat" in luis.page(code)
    rosa.act(code, "say", text="¡dale!")
    ana.act(code, "open-chat", allowed="off")
    ana.act(code, "say", text="después")
    assert "do not have a seat" in rosa.act(code, "say", text="hola")

    def heard(person):
        return re.findall(r'class="said">(.*?)<', person.page(code))

    assert (heard(luis), heard(rosa), heard(pepe)) == (
        ["después", "¡dale!", "antes"],
        ["¡dale!"],
        [],
    )
    rosa.post("/me/delete/", {"confirm": "on"})
    assert not re.search("Rosa|dale", luis.page(code) + luis.read(f"/t/{code}/log/"))


def test_a_player_can_answer_a_bot_with_a_saying(ana):
    code = deal(ana, 1)
    assert 'class="said">¡Dos por guapa!' in ana.act(code, "say", saying="guapa")
    assert "nobody to talk to" in ana.act(code, "say", text="hola")

import pytest

from game.tables.forms import MAX_CHAT
from game.tables.services.talk import KEPT
from tests.harness.cast import deal, table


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
    for number in range(KEPT + 2):
        ana.act(code, "say", text=str(number))
    assert [remark.text for remark in table(code).talk] == [str(n) for n in range(2, KEPT + 2)]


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

import pytest
from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator

from cuarenta_site.asgi import application
from game.daily.models import Day
from game.players.identity import KEYS_COOKIE
from game.players.signing import signed
from tests.daily.helpers import begin, circle_of, end, score
from tests.harness.factories import PlayerClient, advance

PAGES = ["", "log/", "record.json", "replay/", "daily/"]


def statuses(guest, code):
    return {guest.get(f"/t/{code}/{page}", follow=True).status_code for page in PAGES}


def resigned(guest, **data):
    code = begin(guest, **data)
    advance(code, 2)
    guest.act(code, "resign")
    return code


def test_todays_tables_open_only_to_those_who_have_finished(ana, luis):
    codes = [resigned(ana), resigned(ana, practice=1)]
    assert [statuses(ana, code) for code in codes] == [{200}, {200}]
    assert [statuses(luis, code) for code in codes] == [{403}, {403}]
    own = begin(luis)
    assert [statuses(luis, code) for code in codes] == [{403}, {403}]
    end(own, (40, 2))
    assert [statuses(luis, code) for code in codes] == [{200}, {200}]


def test_a_players_own_attempt_is_open_but_not_its_record(ana):
    code = begin(ana)
    assert [ana.get(f"/t/{code}/{page}").status_code for page in PAGES[:4]] == [200, 200, 403, 403]


@pytest.mark.parametrize("action", ["move", "resign", "say", "join", "stand-in", "take-back"])
def test_a_refused_action_does_not_show_the_table(ana, luis, action):
    code = begin(ana)
    advance(code, 3)
    answer = luis.act(code, action, name="Luis", move="Ao", ply=3)
    assert "It opens when you have finished yours" in answer
    assert "data-card" not in answer


def test_after_midnight_they_stay_closed_only_to_an_unfinished_attempt(ana, luis, rosa, travel):
    code, late = resigned(ana), begin(luis)
    travel("2026-12-17T00:01-05:00")
    assert statuses(rosa, code) == {200}
    score(luis, 2)
    assert statuses(luis, code) == {403}
    end(late, (40, 2))
    assert statuses(luis, code) == {200}


def test_yesterdays_result_does_not_open_today(ana, luis, travel):
    score(luis, 10)
    travel("2026-12-17T12:00-05:00")
    assert statuses(luis, resigned(ana)) == {403}


def test_the_pages_give_away_no_seed_table_or_par(ana, luis):
    circle, code = circle_of(ana, luis), score(ana, 10)
    Day.objects.update(par=22, par_scores=[40, 18])
    pages = "".join(luis.read(path) for path in ("/", "/daily/", "/daily/archive/", circle))
    assert [each for each in (Day.objects.get().seed, code, "+22", "40–18") if each in pages] == []
    score(luis, 2)
    assert f"/t/{code}/replay/" in luis.read(circle)


async def test_the_socket_is_closed_too(transactional_db):
    ana, luis = PlayerClient(), PlayerClient()
    code = await database_sync_to_async(begin)(ana)

    async def admits(guest):
        headers = [(b"host", b"localhost"), (b"origin", b"http://localhost")]
        headers += [(b"cookie", f"{KEYS_COOKIE}={signed(guest.id)}".encode())] if guest else []
        socket = WebsocketCommunicator(application, f"/ws/t/{code}/", headers)
        connected, _ = await socket.connect(10)
        await socket.disconnect()
        return connected

    assert [await admits(guest) for guest in (ana, luis, None)] == [True, False, False]
    await database_sync_to_async(score)(luis, 2)
    assert await admits(luis)

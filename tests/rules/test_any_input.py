"""Whatever is fed to a parser, the answer is a result or a sentence: never a crash."""

import json
from contextlib import suppress
from io import BytesIO, StringIO

from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.core.management import call_command
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cuarenta_site.asgi import application
from game.notifications.consumers import open_sockets
from game.rules import (
    DECK,
    Record,
    RulesError,
    Ruleset,
    parse_move,
    record_to_json,
    replay,
    seat_view,
    view_to_json,
)
from game.rules.audit import audit
from game.rules.record_files import read_records
from tests.harness.factories import deal, find_moment

MOMENT = find_moment(lambda state, _: state.ply == 14)
RECORD = Record(Ruleset(), 2, 1, MOMENT["seed"], MOMENT["moves"])
VIEW = view_to_json(seat_view(list(replay(RECORD))[-1][0], 0))

TEXT = st.text() | st.text("A27JKoceb:+ \x00%", max_size=9) | st.just("\ud800")
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 45) | st.floats() | TEXT | st.sampled_from(DECK),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
FIELDS = ["move", "ply", "since", "name", "seat", "level", "text", "rules", "next", "code"]
WITH_FIXTURES = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def damaged(document):
    """Its JSON with some fields replaced, or cut short, or other bytes altogether."""
    changes = st.dictionaries(st.sampled_from(sorted(document)), VALUES, max_size=2)
    whole = changes.map(lambda change: json.dumps(document | change).encode())
    cut = st.builds(lambda text, end: text[:end], whole, st.integers(0, 300))
    extreme = st.sampled_from([b"[" * 9000, b'{"a":' * 9000 + b"1" + b"}" * 9000, b"9" * 9000])
    return st.one_of(whole, whole, whole, cut, st.binary(), extreme)


@given(TEXT)
def test_notation_is_read_back_as_it_is_written(text):
    with suppress(RulesError):
        move = parse_move(text)
        assert parse_move(str(move)) == move


@settings(max_examples=200)
@given(damaged(record_to_json(RECORD)))
def test_a_record_gets_a_result_or_an_error(data):
    reports = [audit(document) for document in read_records(BytesIO(data))]
    assert reports
    assert all(("error" in report) != ("chicas" in report) for report in reports)


@settings(max_examples=200)
@given(st.sampled_from(["moves", "validate"]), damaged(VIEW | {"move": "7o", "score": 0}))
def test_the_api_answers_200_or_400(name, data):
    response = Client().post(f"/api/v1/{name}", data, content_type="application/json")
    assert response.status_code == (400 if "error" in response.json() else 200)


@given(line=damaged(VIEW), level=st.sampled_from([1, 4, 5, 7]))
@WITH_FIXTURES
def test_the_engine_answers_any_line_and_goes_on(monkeypatch, line, level):
    lines = (
        b"?" * (not line.strip()) + line.replace(b"\n", b" ") + b"\n" + json.dumps(VIEW).encode()
    )
    monkeypatch.setattr("sys.stdin", type("Input", (), {"buffer": BytesIO(lines)}))
    call_command("engine", level=level, stdout=(out := StringIO()))
    first, second = map(json.loads, out.getvalue().splitlines())
    assert ("move" in first) != ("error" in first)
    assert "move" in second


@given(
    form=st.dictionaries(
        st.sampled_from(
            ["move", "ply", "since", "name", "seat", "level", "text", "rules", "next", "code"]
        ),
        st.text(),
    )
)
@settings(WITH_FIXTURES, max_examples=12)
def test_no_form_is_a_server_error(ana, luis, form):
    code = deal(ana, luis)
    for path in (
        "/play/",
        "/invite/",
        "/settings/",
        *(f"/t/{code}/{a}/" for a in ("move", "say", "join")),
    ):
        assert ana.post(path, form).status_code < 500
    for path in ("/join/", f"/t/{code}/", f"/t/{code}/log/", "/rules/", "/learn/sandbox/", "/me/"):
        assert ana.get(path, form).status_code < 500


@given(
    frames=st.lists(st.text(min_size=1) | st.binary(min_size=1), max_size=4),
    query=st.binary(max_size=20),
)
@settings(WITH_FIXTURES, max_examples=25)
def test_a_socket_outlives_any_frame(ana, monkeypatch, frames, query):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    code = deal(ana, 1)

    @async_to_sync
    async def talk():
        socket = WebsocketCommunicator(application, f"/ws/t/{code}/", [(b"host", b"testserver")])
        socket.scope["query_string"] = b"since=" + query
        assert (await socket.connect(10))[0]
        assert 'id="table"' in await socket.receive_from(10)
        for frame in [*frames, "ping"]:
            await socket.send_to(**{"text_data" if isinstance(frame, str) else "bytes_data": frame})
        assert await socket.receive_from(10) == "<!-- pong -->"
        await socket.disconnect(timeout=10)

    talk()


async def test_a_socket_for_no_code_at_all_leaves_nothing_behind(db, monkeypatch):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    socket = WebsocketCommunicator(application, "/ws/t/-/", [(b"host", b"testserver")])
    assert not (await socket.connect(10))[0]
    await socket.disconnect(timeout=10)
    assert open_sockets() == []

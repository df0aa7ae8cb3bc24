"""Every route and the socket, tried by everyone, before, during and after a match."""

import re

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from cuarenta_site.asgi import application
from game.rules import PRESETS, Record
from game.tables.models import Match
from game.tables.participants import Occupant
from game.tables.services import creation, seating
from tests.harness.factories import SEED, PlayerClient, advance, best_move, shown_cards, table

HOST, SEATED = {"host"}, {"host", "rival", "partner"}
ONLOOKERS = {"spectator", "stranger"}
# Who can change the table by a POST to each of its routes. For everyone else nothing changes.
MAY_CHANGE = {
    "waiting": {
        "join/": ONLOOKERS,
        "leave/": SEATED,
        "say/": SEATED,
        "swap/": {"host", "rival"},
        "fill/": HOST,
        "publish/": HOST,
        "start/": HOST,
        "open-chat/": HOST,
    },
    "playing": {
        "move/": HOST,
        "resign/": SEATED,
        "say/": SEATED,
        "open-chat/": HOST,
        "ask/": ONLOOKERS,
        "decide/": SEATED,
    },
    "finished": {"rematch/": SEATED, "say/": SEATED, "open-chat/": HOST},
}
ONLY_AFTERWARDS = ("record.json", "replay/")


def routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(each, URLResolver):
            yield prefix + str(each.pattern)
        elif each.app_name == "admin":
            yield "/admin/tables/match/"
        else:
            yield from routes(each.url_patterns, prefix + str(each.pattern))


def standing(code):
    """All that a request could change at a table, leaving out who is connected."""
    if not Match.objects.filter(code=code).exists():
        return None
    now = table(code)
    seats = [
        (each.player, each.name, each.level, each.covered, each.again) for each in now.occupants
    ]
    return (
        seats,
        now.status,
        now.ply,
        now.host,
        now.public,
        now.talk,
        now.rematch_code,
        now.assisted,
        now.starting,
        now.open_chat,
        now.watchers,
    )


@async_to_sync
async def first_frame(client, code):
    cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())
    headers = [(b"host", b"testserver"), (b"cookie", cookie.encode())]
    socket = WebsocketCommunicator(application, f"/ws/t/{code}/", headers)
    assert (await socket.connect(10))[0]
    frame = await socket.receive_from(10)
    assert "data-ply" in frame
    await socket.send_to("ping")
    while await socket.receive_from(10) != "<!-- pong -->":
        pass
    await socket.disconnect(timeout=10)
    return frame


@pytest.mark.parametrize("status", MAY_CHANGE)
def test_nobody_sees_or_changes_what_is_not_theirs(db, status, monkeypatch):
    # Channels would close the connection that holds this test's transaction.
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    people = {role: PlayerClient(role) for role in ("host", "rival", "partner", "spectator")}
    occupants = [person.occupant() for person in people.values()]
    occupants[3] = Occupant()
    record = Record(PRESETS["clasico"], 4, 3, SEED)
    code = creation.open_table("friends", record, occupants, wait=True, host=0).code
    for role in SEATED:
        people[role].page(code)
    if status != "waiting":
        seating.start(code, people["host"].id)
        advance(code, 4 if status == "playing" else 1000)
    state = table(code).snapshot.state if status == "playing" else None
    if state:
        PlayerClient().act(code, "ask", seat=3, name="Late")
    before = standing(code)
    form = {"name": "Lola", "saying": "clap", "seat": 1, "to": 3, "level": 2, "public": "on"}
    form |= {"allowed": "on"}
    if state:
        form |= {"move": best_move(state), "ply": 4, "seat": 3, "yes": 1}
        form["onlooker"] = table(code).watchers[0].id

    for seat, role in enumerate([*people, "stranger"]):
        visible = {*state.mesa, *(state.hands[seat] if role in SEATED else ())} if state else set()
        assert shown_cards(first_frame(people.get(role) or Client(), code)) == visible
        client = Client()
        for route, method in ((route, verb) for route in routes() for verb in ("get", "post")):
            action = route.partition("/t/<str:code>/")[2]
            # The health check writes from another thread, which this test's transaction stops.
            if route == "/healthz" or (not route.startswith("/t/") and status != "playing"):
                continue
            path = re.sub(r"<[^>]+>", "1", re.sub(r"<str:\w+>", code, route))
            client.cookies.clear()
            client.cookies.update(people[role].cookies if role in people else {})
            with transaction.atomic():
                response = getattr(client, method)(path, form if method == "post" else {})
                text = response.getvalue().decode(errors="replace")
                changed = standing(code) != before
                transaction.set_rollback(True)

            case = f"{method} {route} by {role}"
            assert response.status_code < 500, case
            allowed = method == "post" and role in MAY_CHANGE[status].get(action, ())
            assert changed == allowed, case
            if status != "finished":
                assert SEED not in text, case
                if route.startswith("/t/"):
                    assert shown_cards(text) <= visible, case
            if action in ONLY_AFTERWARDS and method == "get":
                assert response.status_code == (200 if status == "finished" else 403), case

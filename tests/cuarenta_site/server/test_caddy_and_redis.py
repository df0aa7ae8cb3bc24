"""The site among other programs: Caddy, PgBouncer, a second site on its Redis."""

import asyncio
import re
import shutil
import socket
import ssl

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from tests.harness import backends
from tests.harness.factories import offered_moves
from tests.harness.operator import Operator
from tests.harness.server import ROOT, Server, free_port
from tests.harness.tabs import close_all, live_table, next_move

pytestmark = pytest.mark.journey
needs_backends = pytest.mark.skipif(not backends.are_installed(), reason=backends.MISSING)

TIMEOUTS = """
from django.db import connection
with connection.cursor() as cursor:
    for name in ("lock_timeout", "idle_in_transaction_session_timeout", "work_mem"):
        cursor.execute(f"SHOW {name}"); print(*cursor.fetchone())
"""


def two_at_a_table(server):
    return live_table(server.port, people=2, seats=2, four_of_a_kind_wins="false")


def from_the_guide(language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[1]


@pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed.")
def test_the_guides_small_set_up_carries_a_match_over_tls():
    server = Server()
    caddy = backends.Caddy(from_the_guide("caddyfile").replace(":8000", f":{server.port}"))
    with caddy:
        origin = f"https://localhost:{caddy.port}"
        settings = from_the_guide("dotenv").replace("https://cuarenta.example", origin)
        (server.folder / "settings.env").write_text(settings)
        trust = ssl.create_default_context(cafile=caddy.root_certificate)
        options = {"base_url": origin, "headers": {"Origin": origin}, "follow_redirects": True}
        options["timeout"] = 30
        with (
            server,
            httpx.Client(verify=trust, trust_env=False, **options) as ana,
            httpx.Client(verify=trust, trust_env=False, **options) as luis,
        ):

            def post(who, path, **form):
                form["csrfmiddlewaretoken"] = who.cookies["csrftoken"]
                return who.post(path, data=form).raise_for_status()

            headers = ana.get("/").headers
            assert "Secure" in headers["set-cookie"]
            assert headers["strict-transport-security"] == "max-age=31536000"
            path = post(ana, "/invite/", name="Ana", seats=2, four_of_a_kind_wins="false").url.path
            assert origin + path in ana.get(path).text
            luis.get(path)
            post(luis, f"{path}join/", name="Luis")
            address = f"wss://localhost:{caddy.port}/ws{path}"
            with connect(address, ssl=trust, origin=origin, proxy=None) as watching:
                assert 'data-ply="0"' in watching.recv(10)
                for who in (ana, luis):
                    if moves := offered_moves(who.get(path).text):
                        post(who, f"{path}move/", move=moves[0], ply=0)
                        break
                while 'data-ply="1"' not in watching.recv(10):
                    pass
            assert "TRUSTED_PROXIES" not in server.log


@pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed.")
def test_caddy_logs_no_link_while_the_site_is_stopped():
    with backends.Caddy(from_the_guide("caddyfile").replace(":8000", f":{free_port()}")) as caddy:
        link = f"https://localhost:{caddy.port}/continue/SECRET/?next=SECRET"
        trust = ssl.create_default_context(cafile=caddy.root_certificate)
        headers = {"Referer": link, "HX-Current-URL": link, "X-CSRFToken": "SECRET"}
        response = httpx.get(link, headers=headers, verify=trust, trust_env=False, timeout=30)
        assert response.status_code == 502
        log = (caddy.folder / "log").read_text()
    assert "connection refused" in log
    assert "SECRET" not in log


@needs_backends
@pytest.mark.skipif(not backends.program("pgbouncer"), reason="PgBouncer is not installed.")
async def test_the_timeouts_hold_beside_options_and_behind_pgbouncer(tmp_path):
    with backends.Postgres() as postgres, backends.PgBouncer(postgres) as pooler:
        direct = postgres.new_database()
        options = "?options=-c%20work_mem%3D7MB%20-c%20lock_timeout%3D9s"
        shown = Operator(tmp_path, DATABASE_URL=direct + options).asks(TIMEOUTS)
        assert shown.split() == ["9s", "1min", "7MB"]

        pooled = direct.replace(str(postgres.port), str(pooler.port), 1)
        with Server(DATABASE_URL=pooled) as server:
            tables = [await two_at_a_table(server) for _ in range(3)]
            for _ in range(8):
                await asyncio.gather(*map(next_move, tables))
            assert (await tables[0][0].get("/me/data.json")).status == 200
            await close_all(tables)
            assert "ERROR" not in server.log
            # As the next connection that the pooler opens.
            with psycopg.connect(direct) as fresh:
                assert fresh.execute("SHOW lock_timeout").fetchone() == ("5s",)

            with postgres.connect() as admin:
                admin.execute("ALTER SYSTEM SET default_transaction_read_only = on")
                admin.execute("SELECT pg_reload_conf()")
            said = Operator(server.folder, DATABASE_URL=direct).is_refused("serve", "--port", 0)
            assert "No move could be saved" in said
            assert (
                httpx.get(f"{server.url}/healthz", trust_env=False, timeout=30).status_code == 503
            )


@needs_backends
async def test_a_copy_of_the_site_on_the_same_redis_hears_none_of_its_moves(tmp_path):
    with backends.Redis() as redis, Server(REDIS_URL=redis.url()) as first:
        tabs = await two_at_a_table(first)
        second = Server(REDIS_URL=redis.url().removesuffix("0") + "1")
        await asyncio.to_thread(Operator(first.folder).does, "backup", tmp_path / "copy.zip")
        await asyncio.to_thread(Operator(second.folder).does, "restore", tmp_path / "copy.zip")
        with second, connect(f"ws://127.0.0.1:{second.port}/ws{tabs[0].path}", proxy=None) as copy:
            await next_move(tabs)
            with pytest.raises(TimeoutError):
                while True:
                    assert 'data-ply="0"' in copy.recv(0.5)
        await close_all([tabs])


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_listening_on_every_ipv6_address_takes_ipv4_too():
    with Server("--host", "::") as server:
        printed = re.search(r"Cuarenta is at http://(\S+)", server.log)[1]
        for host in ("127.0.0.1", "[::1]"):
            address = f"http://{host}:{server.port}/robots.txt"
            httpx.get(
                address, headers={"Host": printed}, trust_env=False, timeout=30
            ).raise_for_status()

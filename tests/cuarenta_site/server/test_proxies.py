"""A forwarded address counts only when it comes from a proxy that the operator has named."""

import re

import httpx
import pytest

from tests.harness.server import Server

TOKEN = "t" * 32


def address_seen(server, forwarded):
    """The one that the rate limits count, and that a failed login is logged with."""
    headers = {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN, "X-Forwarded-For": forwarded}
    httpx.post(f"{server.url}/admin/login/", headers=headers, trust_env=False, timeout=30)
    return re.findall(r"login from (\S+) failed", server.log)[-1]


def test_no_proxy_is_trusted_by_default_not_even_on_loopback(server):
    assert address_seen(server, "203.0.113.7") == "127.0.0.1"


@pytest.mark.parametrize(
    ("proxies", "seen"), [("192.0.2.1", "127.0.0.1"), ("192.0.2.0/24, 127.0.0.1", "203.0.113.7")]
)
def test_only_a_named_proxy_is_believed_and_only_for_what_it_added(proxies, seen):
    with Server(CUARENTA_TRUSTED_PROXIES=proxies) as server:
        assert address_seen(server, "203.0.113.7") == seen
        assert address_seen(server, "198.51.100.1, 203.0.113.7") == seen

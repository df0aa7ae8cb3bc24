"""What a real server makes of a request, and what it sends back."""

import httpx
import pytest

from cuarenta_site.server.asgi_requests import wsgi_environ

pytestmark = pytest.mark.oldest


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


@pytest.mark.parametrize("path", ["/", "/rules/", "/daily/", "/learn/run/1/"])
def test_pages_are_compressed(browser, path):
    response = browser.get(path)
    assert response.headers["Content-Encoding"] == "gzip"
    assert response.num_bytes_downloaded < len(response.content) / 2


def test_every_cookie_is_set_and_odd_addresses_are_answered(browser):
    assert set(browser.get("/").cookies) == {"visitor", "csrftoken"}
    assert browser.get("/t/%C3%B1%FF/?x=%FF").status_code == 404
    assert 'value="ñ"' in browser.get("/join/?code=%C3%B1").text


def test_repeated_headers_are_joined_and_none_can_pass_for_another():
    headers = [(b"cookie", b"a=1"), (b"cookie", b"b=2"), (b"x_forwarded_proto", b"https")]
    environ = wsgi_environ({"path": "/", "headers": headers})
    assert environ["HTTP_COOKIE"] == "a=1; b=2"
    assert "HTTP_X_FORWARDED_PROTO" not in environ

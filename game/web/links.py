"""Builds the links that people share, and reads them when they come back."""

import re
from functools import lru_cache
from io import BytesIO
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import get_language
from markupsafe import Markup

from .compression import PRIVATE

LANGUAGE_PARAMETER = "l"
# A segment of a path is a code, token or username, or else a page name or a date.
_SEGMENT_PATTERNS = (
    re.compile(r"[A-Za-z0-9]([\w.:-]*[\w-])?"),
    re.compile(r"[a-z]+([.-][a-z]+)*|[0-9]+(-[0-9]+)*"),
)
_MAX_SEGMENTS = 8


@lru_cache(1024)
def url(name: str, *args: object) -> str:
    """`reverse()`, cached, because every move needs the same few paths."""
    return reverse(name, args=args)


def is_local(link: str) -> bool:
    """Whether the link only works on this machine."""
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def shareable(request: HttpRequest, path: str) -> str:
    """The absolute URL of a path, at the origin that other people are most likely to reach."""
    origin = settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.get_host()}"
    if is_local(origin) and settings.LAN_ORIGIN and not is_local(settings.LAN_ORIGIN):
        origin = settings.LAN_ORIGIN
    return origin + path


def in_my_language(link: str) -> str:
    """Adds the current language to a link, so that a chat previews the page in that language.

    A link with a query always gets it. Whatever a chat adds then falls on this parameter, of which
    only two letters are read, and not on a value that matters.
    """
    language = get_language()
    if "?" in link:
        return f"{link}&{LANGUAGE_PARAMETER}={language}"
    return link if language == settings.LANGUAGE_CODE else f"{link}?{LANGUAGE_PARAMETER}={language}"


def is_page(path: str) -> bool:
    try:
        match = resolve(path)
    except Resolver404:
        return False
    # The routes with a date accept any `text`, so that their views can explain a wrong one.
    return "text" not in match.kwargs or bool(re.fullmatch(r"\d+(-\d+)+", match.kwargs["text"]))


def find_page(path: str) -> str:
    """The longest path of a page that `path` begins with, or "". A chat may have added the rest."""
    segments = path.split("/")[1 : _MAX_SEGMENTS + 1]
    for index in reversed(range(len(segments))):
        parent = "/".join(["", *segments[:index], ""])
        for pattern in _SEGMENT_PATTERNS:
            if match := pattern.match(segments[index]):
                for page in (f"{parent}{match[0]}/", f"{parent}{match[0]}"):
                    if is_page(page):
                        # A path that goes on with whole segments is a wrong URL, not a chat's text.
                        is_wrong_url = re.fullmatch(r"([\w-]*[A-Za-z0-9]/)+", path[len(page) :])
                        return "" if is_wrong_url else page
    return "/" if re.fullmatch(r"/([^A-Za-z0-9/][^/]*)?", path) else ""


def find_link(text: str) -> str:
    """The path and query of the first link in a text to an inner page of this site, on any host."""
    for word in text.split():
        _host, slash, rest = word.rpartition("://")[2].partition("/")
        path, mark, query = (slash + rest).partition("#")[0].partition("?")
        if (page := find_page(path)) not in ("", "/"):
            return page + mark + query
    return ""


def qr_code(link: str, title: str) -> Markup:
    svg = BytesIO()
    segno.make(link).save(
        svg, "svg", xmldecl=False, omitsize=True, light="#fff", border=3, svgclass="qr", title=title
    )
    html = svg.getvalue().decode().replace("<svg ", '<svg role="img" ', 1)
    # The drawing is as secret as the link. The title stays outside, since a user may choose it.
    return Markup(html.replace("<path", f"{PRIVATE}<path", 1).replace("</svg>", f"{PRIVATE}</svg>"))

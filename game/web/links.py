"""Links that leave this browser: for a friend, or for another device."""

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
#: What a sentence in a chat leaves stuck to the end of a link.
STUCK = " \t\u00a0.,;:!?¡¿…)]}>\"'”’»*~"


@lru_cache(1024)
def url(name: str, *args: object) -> str:
    """A page's path. Remembered, because every move asks for the same few again."""
    return reverse(name, args=args)


def is_local(link: str) -> bool:
    """Whether the link only works on this machine."""
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def shareable(request: HttpRequest, path: str) -> str:
    """The path's full address, at the origin that other people are most likely to reach."""
    origin = settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.get_host()}"
    if is_local(origin) and settings.LAN_ORIGIN and not is_local(settings.LAN_ORIGIN):
        origin = settings.LAN_ORIGIN
    return origin + path


def in_my_language(link: str) -> str:
    """The link of a page that has no language of its own, so that a chat previews it in ours."""
    language = get_language()
    if language == settings.LANGUAGE_CODE:
        return link
    return f"{link}{'&' if '?' in link else '?'}{LANGUAGE_PARAMETER}={language}"


def unstuck(path: str) -> str:
    """A path without what a chat stuck to its end."""
    before, _, last = path.rpartition("/")
    if last and last[0] in STUCK:
        return f"{before}/"
    return f"{before}/{last.partition(' ')[0].rstrip(STUCK)}"


def is_page(path: str) -> bool:
    try:
        return bool(resolve(path))
    except Resolver404:
        return False


def path_in(text: str) -> str:
    """The page of this site that a pasted link names, whatever its host and the words around it."""
    for word in text.split():
        before, slash, rest = word.rpartition("://")[2].partition("/")
        path, mark, query = (slash + rest).partition("#")[0].rstrip(STUCK).partition("?")
        if slash and not path.startswith("//") and (before or word.startswith("/")):
            for candidate in (path, f"{path}/"):
                if is_page(candidate):
                    return candidate + mark + query
    return ""


def qr_code(link: str, title: str) -> Markup:
    svg = BytesIO()
    segno.make(link).save(
        svg, "svg", xmldecl=False, omitsize=True, light="#fff", border=3, svgclass="qr", title=title
    )
    html = svg.getvalue().decode().replace("<svg ", '<svg role="img" ', 1)
    # The drawing is as secret as the link. The title stays outside, since a user may choose it.
    return Markup(html.replace("<path", f"{PRIVATE}<path", 1).replace("</svg>", f"{PRIVATE}</svg>"))

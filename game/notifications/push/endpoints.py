"""Which URLs the site may send pushes to. The visitor supplies the URL, so it is not trusted."""

import re

from django.conf import settings

MAX_LENGTH = 2000
# Chrome, Chromium, Firefox, Safari and Edge. Other browsers use one of these.
_BROWSER_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
# Stricter than a URL parser, so that no parser can find another host in it.
_URL = re.compile(r"(https?://[a-z0-9.:\[\]-]+)/[\w.~:/?=&%+!$*,;@-]*", re.ASCII)


def get_origin(endpoint: str) -> str:
    """Empty if it is not a plain URL."""
    found = _URL.fullmatch(endpoint)
    return found[1] if found else ""


def is_allowed(endpoint: str) -> bool:
    origin = get_origin(endpoint)
    return origin in settings.PUSH_ORIGINS or bool(_BROWSER_SERVICES.fullmatch(origin))

"""Signs a browser's key, and verifies it with the current or an earlier secret key."""

import re
import uuid
from functools import lru_cache

from django.conf import settings
from django.core.signing import BadSignature, Signer

SALT = "guest"
_SIGNED = re.compile(r"[0-9a-f]{32}:[A-Za-z0-9_-]{43}")


def signed(key: uuid.UUID) -> str:
    return Signer(salt=SALT).sign(key.hex)


def unsigned(cookie: str) -> uuid.UUID | None:
    return _unsigned(cookie[:100], settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)


@lru_cache(4096)
def _unsigned(cookie: str, secret: str, *earlier: str) -> uuid.UUID | None:
    try:
        return uuid.UUID(Signer(key=secret, fallback_keys=[*earlier], salt=SALT).unsign(cookie))
    except (BadSignature, ValueError):
        return None


def looks_signed(value: str) -> bool:
    """Whether it has the shape of a signed key, whichever secret key signed it."""
    return bool(_SIGNED.fullmatch(value))

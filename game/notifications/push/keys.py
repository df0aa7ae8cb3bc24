"""The site's VAPID key, and the keys that browsers send.

`cryptography` is imported on first use, so that it does not slow down every start.
"""

from base64 import b64decode, urlsafe_b64encode
from functools import cache
from hashlib import sha256
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

AUTH_BYTES, POINT_BYTES = 16, 65


@cache
def get_private_key() -> "EllipticCurvePrivateKey":
    """Derived from the random text in the key file."""
    from cryptography.hazmat.primitives.asymmetric import ec

    # 255 bits are always below the order of the curve.
    number = int.from_bytes(sha256(settings.VAPID_KEY.encode()).digest()) >> 1
    return ec.derive_private_key(number, ec.SECP256R1())


def get_public_key() -> str:
    """A browser subscribes with it, as `applicationServerKey`."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    public = get_private_key().public_key()
    return encode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def encode(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def clean_auth(text: str) -> str:
    """Raises ValueError unless it is an authentication secret of RFC 8291."""
    return encode(_decode(text, AUTH_BYTES))


def clean_p256dh(text: str) -> str:
    """Raises ValueError unless it is an uncompressed point on the curve P-256."""
    from cryptography.hazmat.primitives.asymmetric import ec

    point = _decode(text, POINT_BYTES)
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    return encode(point)


def _decode(text: str, length: int) -> bytes:
    bare = text.rstrip("=")
    data = b64decode(bare + "=" * (-len(bare) % 4), b"-_", validate=True)
    if len(data) != length:
        raise ValueError(f"Expected {length} bytes.")
    return data

"""A stand-in push service on loopback. It checks a push as RFCs 8030, 8291 and 8292 say.

It shares no code with the libraries that the site sends with.
"""

import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

#: As a reply: no answer until the service is closed.
HANG = "hang"


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


@dataclass
class Received:
    message: dict
    headers: dict
    claims: dict
    key: str
    at: float


class Inbox:
    """One browser's subscription. `replies` are the next answers: a status, and any headers."""

    def __init__(self, endpoint):
        self.private_key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self.private_key.public_key()
        self.public_key = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.form = {
            "endpoint": endpoint,
            "p256dh": encode(self.public_key),
            "auth": encode(self.auth),
        }
        self.received, self.replies = [], []

    @property
    def texts(self):
        return [each.message["body"] for each in self.received]

    def wait(self, count=1, seconds=20):
        deadline = time.monotonic() + seconds
        while len(self.received) < count:
            assert time.monotonic() < deadline, "no push came"
            time.sleep(0.01)
        return self.received[count - 1]

    def decrypt(self, body):
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.private_key.exchange(ec.ECDH(), point(sender))
        info = b"WebPush: info\0" + self.public_key + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        plain = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return json.loads(plain[:-1])


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        try:
            inbox = service.inboxes[self.path]
            received = self.check(inbox, body)
        except Exception as error:
            service.errors.append(repr(error))
            return self.answer(400)
        reply = inbox.replies.pop(0) if inbox.replies else (201,)
        inbox.received.append(received)
        if reply == HANG:
            return service.closing.wait()
        time.sleep(service.delay)
        return self.answer(*reply)

    def check(self, inbox, body):
        headers = self.headers
        token, key = re.fullmatch(
            r"vapid t=([\w.-]+), ?k=([\w-]+)", headers["Authorization"]
        ).groups()
        signed, _, signature = token.rpartition(".")
        r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        point(decode(key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(decode(part)) for part in signed.split("."))
        assert header["alg"] == "ES256" and claims["aud"] == self.server.origin
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert re.match("mailto:|https://", claims["sub"]) and "localhost" not in claims["sub"]
        assert headers["Content-Encoding"] == "aes128gcm" and len(body) <= 4096
        assert int(headers["TTL"]) > 0 and re.fullmatch(r"[\w-]{1,32}", headers["Topic"], re.ASCII)
        return Received(inbox.decrypt(body), dict(headers), claims, key, time.monotonic())

    def answer(self, status, headers=None):
        with suppress(OSError):
            self.send_response(status)
            for name, value in {"Content-Length": "0", **(headers or {})}.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *args):
        return


class PushService(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, delay=0):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin, self.delay = f"http://127.0.0.1:{self.server_port}", delay
        self.inboxes, self.errors, self.connections = {}, [], 0
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert self.errors == []

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def new_inbox(self):
        # Edge's endpoints have a query with escapes, which must arrive unchanged.
        path = f"/push/?token=%2f{len(self.inboxes)}%2b"
        self.inboxes[path] = Inbox(self.origin + path)
        return self.inboxes[path]

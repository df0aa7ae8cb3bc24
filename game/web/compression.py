"""Deflate compression that keeps secrets apart from the text around them.

Deflate shortens repeated text. If a secret is compressed together with text that an attacker
chooses, such as chat or a name, the size shows whether the attacker's guess repeats the secret
(the BREACH attack). So two kinds of secret are taken out of the common compression context:

- Codes, tokens and mail addresses are recognised by their shape, and are not compressed.
- HTML between two `PRIVATE` comments, such as a hand, is compressed alone and then padded.

The result is one ordinary deflate stream (RFC 1951), which every browser reads.
"""

import re
import string
import struct
import zlib

PRIVATE = "<!--private-->"
#: A compressed private section is padded to the first size if it fits, as a waiting hand does.
#: Otherwise it is padded to a multiple of the second, which holds nearly every hand that can play.
SMALL_SECTION_BYTES, LARGE_SECTION_BYTES = 336, 1024
#: Stands in for a secret inside the compressor. UTF-8 text never contains this byte.
PLACEHOLDER = b"\xff"

_CODE = re.compile(rb"[2-9A-Z][2-9A-Z -]{7,}[2-9A-Z]")
_MAIL_ADDRESS = re.compile(rb"(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,255}")
# A token is 20 or more letters, digits, dashes and underscores. Turning each of those into "x"
# first makes the search about ten times faster, and it runs for every seat at every move.
_TOKEN_CHARACTERS = (string.ascii_letters + string.digits + "-_").encode()
_TO_X = bytes.maketrans(_TOKEN_CHARACTERS, b"x" * len(_TOKEN_CHARACTERS))
_TOKEN = re.compile(b"x" * 20 + b"+")
# Deflate blocks that hold nothing. Together they can make any length from 20 bytes up.
_EMPTY_5, _EMPTY_6 = b"\x00\x00\x00\xff\xff", b"\x02\x00\x00\x00\xff\xff"


def deflate(text: bytes, window_bits: int = zlib.MAX_WBITS) -> bytes:
    """Compresses UTF-8 text into whole deflate blocks, none of which is marked as the last."""
    marker = PRIVATE.encode()
    first, *others = text.split(marker)
    blocks = [_deflate_around_secrets(first, window_bits)]
    for number, section in enumerate(others):
        compressed = _deflate_around_secrets(marker + section, window_bits)
        blocks.append(_padded(compressed) if number % 2 == 0 else compressed)
    return b"".join(blocks)


def gzip(text: bytes) -> bytes:
    """The same, in the gzip format (RFC 1952)."""
    header, last_block = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff", b"\x03\x00"
    return header + deflate(text) + last_block + struct.pack("<II", zlib.crc32(text), len(text))


def _secret_spans(text: bytes) -> list[tuple[int, int]]:
    matches = [*_CODE.finditer(text), *_TOKEN.finditer(text.translate(_TO_X))]
    if b"@" in text:
        matches += _MAIL_ADDRESS.finditer(text)
    spans: list[tuple[int, int]] = []
    for start, end in sorted(match.span() for match in matches):
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans


def _deflate_around_secrets(text: bytes, window_bits: int) -> bytes:
    # A small memLevel makes a new compressor cheap.
    compressor = zlib.compressobj(wbits=-window_bits, memLevel=6)

    def compress(piece: bytes) -> bytes:
        return compressor.compress(piece) + compressor.flush(zlib.Z_SYNC_FLUSH)

    blocks, position = [], 0
    for start, end in _secret_spans(text):
        blocks += [compress(text[position:start]), _uncompressed(text[start:end])]
        # The compressor must count the secret's bytes, or it would refer to the wrong earlier text.
        compress(PLACEHOLDER * (end - start))
        position = end
    return b"".join([*blocks, compress(text[position:])])


def _uncompressed(text: bytes) -> bytes:
    pieces = (text[start : start + 0xFFFF] for start in range(0, len(text), 0xFFFF))
    return b"".join(struct.pack("<BHH", 0, len(each), 0xFFFF - len(each)) + each for each in pieces)


def _padded(blocks: bytes) -> bytes:
    least = len(blocks) + 20
    step = SMALL_SECTION_BYTES if least <= SMALL_SECTION_BYTES else LARGE_SECTION_BYTES
    missing = 20 + -least % step
    sixes = missing % 5
    return blocks + _EMPTY_6 * sixes + _EMPTY_5 * ((missing - 6 * sixes) // 5)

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
from collections.abc import Iterable, Iterator
from functools import lru_cache

PRIVATE = "<!--private-->"
#: A compressed private section is padded to the first size if it fits, as a waiting hand does.
#: Otherwise it is padded to a multiple of the second, which holds nearly every hand that can play.
SMALL_SECTION_BYTES, LARGE_SECTION_BYTES = 432, 1088
#: In a stream, spaces bring its text to a multiple of this many times its padded size. Otherwise
#: its length would show in the distances at which later text refers to earlier text.
TEXT_BYTES_PER_BYTE = 6
#: Room in a padded section for those spaces and for the least padding.
_SPARE_BYTES = 56
#: Stands in for a secret inside the compressor. UTF-8 text never contains this byte.
PLACEHOLDER = b"\xff"

_MAIL_ADDRESS = re.compile(rb"(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,255}")
# Each search first maps the characters of a secret to one letter, and then looks for a run of that
# letter. That is ten times faster than a character class, and it runs for every seat at every move.
_TOKEN_CHARACTERS = (string.ascii_letters + string.digits + "-_").encode()
_TOKEN_MAP = bytes.maketrans(_TOKEN_CHARACTERS, b"x" * len(_TOKEN_CHARACTERS))
_TOKEN = re.compile(b"x" * 20 + b"+")
_CODE_CHARACTERS = (string.ascii_uppercase + "23456789 -").encode()
_CODE_MAP = bytes.maketrans(_CODE_CHARACTERS, b"X" * len(_CODE_CHARACTERS))
_CODE_CANDIDATE = re.compile(b"X" * 9 + b"+")
_CODE = re.compile(rb"[2-9A-Z][2-9A-Z -]{7,}[2-9A-Z]")
# Deflate blocks that hold nothing. Together they can make any length from 20 bytes up.
_EMPTY_5, _EMPTY_6 = b"\x00\x00\x00\xff\xff", b"\x02\x00\x00\x00\xff\xff"


def deflate(text: bytes) -> bytes:
    """Compresses UTF-8 text into whole deflate blocks, none of which is marked as the last."""
    blocks = []
    for section, is_private in _sections(text):
        compressed, _ = _deflate_around_secrets(section)
        blocks.append(_padded(compressed, _padded_size(compressed)) if is_private else compressed)
    return b"".join(blocks)


class DeflateStream:
    """Compresses a series of messages. Each refers to the public text of the one before it.

    Most of a table is the same after a move, so only what has changed takes up space.
    """

    def __init__(self, window_bits: int = zlib.MAX_WBITS) -> None:
        self._window_bits, self._previous = window_bits, b""

    def deflate(self, text: bytes) -> bytes:
        """As `deflate`, but adds spaces to the end of each private section."""
        blocks, current = [], b""
        for section, is_private in _sections(text):
            if is_private:
                compressed, length = _deflate_with_spaces(section, self._window_bits)
                blocks.append(compressed)
                current += PLACEHOLDER * length
            else:
                history = self._previous + current
                compressed, public = _deflate_around_secrets(section, self._window_bits, history)
                blocks.append(compressed)
                current += public
        # A heartbeat is too short to be worth referring to, and must not push out the table.
        self._previous = (self._previous + current)[-max(len(self._previous), len(current)) :]
        return b"".join(blocks)


def gzip(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """As `deflate`, in the gzip format (RFC 1952). No secret may be split between two pieces."""
    checksum = length = 0
    yield b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
    for piece in pieces:
        checksum, length = zlib.crc32(piece, checksum), length + len(piece)
        yield deflate(piece)
    last_block = b"\x03\x00"
    yield last_block + struct.pack("<II", checksum, length % 2**32)


def _sections(text: bytes) -> Iterator[tuple[bytes, bool]]:
    """The parts of the text, each with whether it is private."""
    marker = PRIVATE.encode()
    for number, section in enumerate(text.split(marker)):
        yield marker + section if number else section, number % 2 == 1


def _secret_spans(text: bytes) -> list[tuple[int, int]]:
    matches = list(_TOKEN.finditer(text.translate(_TOKEN_MAP)))
    for candidate in _CODE_CANDIDATE.finditer(text.translate(_CODE_MAP)):
        matches += _CODE.finditer(text, *candidate.span())
    if b"@" in text:
        matches += _MAIL_ADDRESS.finditer(text)
    spans: list[tuple[int, int]] = []
    for start, end in sorted(match.span() for match in matches):
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans


def _deflate_around_secrets(
    text: bytes, window_bits: int = zlib.MAX_WBITS, history: bytes = b""
) -> tuple[bytes, bytes]:
    """The blocks, and the text with placeholders for its secrets. It may refer to `history`."""
    # A small memLevel makes a new compressor cheap.
    compressor = zlib.compressobj(wbits=-window_bits, memLevel=5, zdict=history)
    public = bytearray()

    def compress(piece: bytes) -> bytes:
        public.extend(piece)
        return compressor.compress(piece) + compressor.flush(zlib.Z_SYNC_FLUSH)

    blocks, position = [], 0
    for start, end in _secret_spans(text):
        blocks += [compress(text[position:start]), _uncompressed(text[start:end])]
        # The compressor must count the secret's bytes, or it would refer to the wrong earlier text.
        compress(PLACEHOLDER * (end - start))
        position = end
    return b"".join([*blocks, compress(text[position:])]), bytes(public)


# A waiting hand is sent again after each of the other players' moves.
@lru_cache(512)
def _deflate_with_spaces(section: bytes, window_bits: int) -> tuple[bytes, int]:
    """A private section's padded blocks, and the length of their text."""
    compressed, _ = _deflate_around_secrets(section, window_bits)
    size = _padded_size(compressed)
    spaces = b" " * (-len(section) % (size * TEXT_BYTES_PER_BYTE))
    compressor = zlib.compressobj(wbits=-9, memLevel=1, strategy=zlib.Z_RLE)
    compressed += compressor.compress(spaces) + compressor.flush(zlib.Z_SYNC_FLUSH)
    return _padded(compressed, size), len(section) + len(spaces)


def _uncompressed(text: bytes) -> bytes:
    pieces = (text[start : start + 0xFFFF] for start in range(0, len(text), 0xFFFF))
    return b"".join(struct.pack("<BHH", 0, len(each), 0xFFFF - len(each)) + each for each in pieces)


def _padded_size(blocks: bytes) -> int:
    least = len(blocks) + _SPARE_BYTES
    step = SMALL_SECTION_BYTES if least <= SMALL_SECTION_BYTES else LARGE_SECTION_BYTES
    return least + -least % step


def _padded(blocks: bytes, size: int) -> bytes:
    missing = max(size - len(blocks), 20)
    sixes = missing % 5
    return blocks + _EMPTY_6 * sixes + _EMPTY_5 * ((missing - 6 * sixes) // 5)

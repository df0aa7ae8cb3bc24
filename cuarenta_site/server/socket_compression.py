"""Websocket compression (RFC 7692) that keeps secrets apart: see `game.web.compression`."""

from collections.abc import Sequence
from dataclasses import replace

from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

from game.web.compression import DeflateStream


class SafeDeflate(PerMessageDeflate):
    def __init__(self, agreed: PerMessageDeflate) -> None:
        # The library's own compressor is not used, and with this option it is never made.
        super().__init__(
            remote_no_context_takeover=agreed.remote_no_context_takeover,
            local_no_context_takeover=True,
            remote_max_window_bits=agreed.remote_max_window_bits,
            local_max_window_bits=agreed.local_max_window_bits,
        )
        self._is_alone = agreed.local_no_context_takeover
        self._stream = DeflateStream(self.local_max_window_bits)

    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is not Opcode.TEXT or not frame.fin:
            return frame
        # A browser may ask for each message to be compressed alone.
        stream = DeflateStream(self.local_max_window_bits) if self._is_alone else self._stream
        # A message ends with the first byte of an empty block. The browser adds the other four.
        data = stream.deflate(bytes(frame.data)) + b"\x00"
        return replace(frame, data=data, rsv1=True)


class SafeDeflateFactory(ServerPerMessageDeflateFactory):
    def __init__(self) -> None:
        # A browser sends only a few bytes, so a small window saves the server's memory.
        super().__init__(client_max_window_bits=12)

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        response, agreed = super().process_request_params(params, accepted_extensions)
        return response, SafeDeflate(agreed)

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

from game.web.compression import deflate


class SafeDeflate(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        """Compresses each message alone, so chat in one cannot match a secret in the next."""
        if frame.opcode is not Opcode.TEXT or not frame.fin:
            return frame
        # A message ends with the first byte of an empty block. The browser adds the other four.
        data = deflate(bytes(frame.data), self.local_max_window_bits) + b"\x00"
        return replace(frame, data=data, rsv1=True)


class SafeDeflateFactory(ServerPerMessageDeflateFactory):
    def __init__(self) -> None:
        # A browser sends only a few bytes, so a small window saves the server's memory.
        super().__init__(server_no_context_takeover=True, client_max_window_bits=12)

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        response, agreed = super().process_request_params(params, accepted_extensions)
        return response, SafeDeflate(
            agreed.remote_no_context_takeover,
            agreed.local_no_context_takeover,
            agreed.remote_max_window_bits,
            agreed.local_max_window_bits,
        )

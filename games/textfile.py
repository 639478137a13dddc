"""Text files as people save them: UTF-8, UTF-16 or UTF-32, any line ends, a BOM or none."""

import codecs
import io
from typing import IO, Any, TextIO

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
# Our formats begin with ASCII, so without a mark the zero bytes give the encoding away.
_ZEROS = {"x0x0": "utf-16-le", "0x0x": "utf-16-be", "x000": "utf-32-le", "000x": "utf-32-be"}


def open_text(stream: IO[bytes]) -> TextIO:
    """Decode a file or a pipe as it is read. Bytes that are not text become U+FFFD."""
    head = stream.read(4)
    whole = io.BufferedReader(_Rewound(head, stream))
    return io.TextIOWrapper(whole, _encoding(head), errors="replace")


def _encoding(head: bytes) -> str:
    for marks, encoding in _MARKS:
        if head.startswith(marks):
            return encoding
    return _ZEROS.get("".join("x" if byte else "0" for byte in head), "utf-8-sig")


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)

"""Text files as people save them: UTF-8, UTF-16 or UTF-32, any line ends, a BOM or none."""

import io
import json
from typing import Any, TextIO


def open_text(stream: Any) -> TextIO:
    """Decode a file or a pipe as it is read. Bytes that are not text become U+FFFD."""
    buffered = io.BufferedReader(stream)
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")

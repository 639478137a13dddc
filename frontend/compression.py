"""Compression for a page that holds a secret.

A page's compressed length says how alike its secret is to any text that an attacker can put beside
it (the BREACH attack). So the secret is stored as it is, and the rest is compressed without it.
"""

import struct
import zlib

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


def gzip_around(secret: bytes, request: HttpRequest, page: HttpResponse) -> HttpResponse:
    patch_vary_headers(page, ["Accept-Encoding"])
    before, found, after = page.content.partition(secret)
    if not found or "gzip" not in request.headers.get("Accept-Encoding", ""):
        return page
    blocks = [
        _deflate(before, zlib.Z_DEFAULT_COMPRESSION, zlib.Z_FULL_FLUSH),
        _deflate(secret, zlib.Z_NO_COMPRESSION, zlib.Z_FULL_FLUSH),
        _deflate(after, zlib.Z_DEFAULT_COMPRESSION, zlib.Z_FINISH),
    ]
    trailer = struct.pack("<II", zlib.crc32(page.content), len(page.content))
    page.content = b"".join([GZIP_HEADER, *blocks, trailer])
    page["Content-Encoding"] = "gzip"
    return page


def _deflate(data: bytes, level: int, ending: int) -> bytes:
    compressor = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    return compressor.compress(data) + compressor.flush(ending)

"""Static files straight from the installed apps, compressed, with no `collectstatic` step.

Their addresses hold a hash of them all, so browsers keep them for good, and the relative imports
between ES modules need no rewriting.
"""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

# Some systems' tables have these wrong, and a browser refuses a module of the wrong type.
TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
OUR_FILES = Path(__file__).with_name("static")
WHOLE_LINE_COMMENT = re.compile(rb"^[ \t]*(//.*|/\*(?:(?!\*/)[\s\S])*\*/)[ \t]*$", re.MULTILINE)


def static_url() -> str:
    digest = hashlib.sha256((version("django") + version("drf-spectacular-sidecar")).encode())
    for file in sorted(OUR_FILES.rglob("*.*")):
        digest.update(file.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}/"


def static_files(get_response: Handler) -> Handler:
    at_start = _find_files()

    def middleware(request: HttpRequest) -> HttpResponseBase:
        # A page opened before an upgrade may still ask under the old hash.
        _, root, _, name = [*request.path.split("/", 3), "", ""][:4]
        if root != "static" or request.method not in ("GET", "HEAD"):
            return get_response(request)
        if not (file := (_find_files() if settings.DEBUG else at_start).get(name)):
            return get_response(request)
        # In development a file can change at any moment, so nobody may keep it.
        zipped = "gzip" in request.headers.get("Accept-Encoding", "") and not settings.DEBUG
        current = request.path.startswith(settings.STATIC_URL) and not settings.DEBUG
        body = _compressed(file) if zipped else _content(file)
        headers = {
            "Content-Type": TYPES.get(file.suffix) or mimetypes.guess_type(name)[0] or "text/plain",
            "Content-Length": str(len(body)),
            "Cache-Control": "public, max-age=31536000, immutable" if current else "no-store",
            "Vary": "Accept-Encoding",
        }
        return HttpResponse(
            body, headers=headers | ({"Content-Encoding": "gzip"} if zipped else {})
        )

    return middleware


def _find_files() -> dict[str, Path]:
    return {
        name.replace("\\", "/"): Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }


def _content(file: Path) -> bytes:
    """Our scripts and styles travel without their comments, but keep their line numbers."""
    content = file.read_bytes()
    if settings.DEBUG or file.suffix not in TYPES or not file.is_relative_to(OUR_FILES):
        return content
    return WHOLE_LINE_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(_content(file))

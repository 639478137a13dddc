"""Static files straight from the installed apps, compressed, with no `collectstatic` step.

Their addresses hold a hash of them all, so browsers keep them for good, and the relative imports
between ES modules need no rewriting. A script asked for under a language, as in
`de/fairwater/js/start.js`, comes with its translations, and so do those that it imports.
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

from frontend.script_translations import with_translations

Handler = Callable[[HttpRequest], HttpResponseBase]

# Some systems' tables have these wrong, and a browser refuses a module of the wrong type.
TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".webmanifest": "application/manifest+json",
}
OUR_FILES = Path(__file__).with_name("static")
CATALOGUES = Path(__file__).with_name("locale")
WHOLE_LINE_COMMENT = re.compile(rb"^[ \t]*(//.*|/\*(?:(?!\*/)[\s\S])*\*/)[ \t]*$", re.MULTILINE)


def static_url() -> str:
    digest = hashlib.sha256((version("django") + version("drf-spectacular-sidecar")).encode())
    for file in sorted([*OUR_FILES.rglob("*.*"), *CATALOGUES.rglob("djangojs.mo")]):
        digest.update(file.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}/"


def static_files(get_response: Handler) -> Handler:
    at_start = _find_files()

    def middleware(request: HttpRequest) -> HttpResponseBase:
        # A page opened before an upgrade may still ask under the old hash.
        _, root, _, name = [*request.path.split("/", 3), "", ""][:4]
        if root != "static" or request.method not in ("GET", "HEAD"):
            return get_response(request)
        language, name = _split_language(name)
        if not (file := (_find_files() if settings.DEBUG else at_start).get(name)):
            return get_response(request)
        # In development a file can change at any moment, so nobody may keep it.
        zipped = "gzip" in request.headers.get("Accept-Encoding", "") and not settings.DEBUG
        current = request.path.startswith(settings.STATIC_URL) and not settings.DEBUG
        body = _compressed(file, language) if zipped else _content(file, language)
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


def _split_language(name: str) -> tuple[str | None, str]:
    folder, _, rest = name.partition("/")
    translated = folder in dict(settings.LANGUAGES) and rest.startswith("fairwater/js/")
    return (folder, rest) if translated else (None, name)


def _find_files() -> dict[str, Path]:
    return {
        name.replace("\\", "/"): Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }


def _content(file: Path, language: str | None = None) -> bytes:
    """Our scripts and styles travel without their comments, but keep their line numbers."""
    content = file.read_bytes()
    if not settings.DEBUG and file.suffix in TYPES and file.is_relative_to(OUR_FILES):
        content = WHOLE_LINE_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)
    return with_translations(content.decode(), language).encode() if language else content


@cache
def _compressed(file: Path, language: str | None) -> bytes:
    return gzip.compress(_content(file, language))

"""Static files straight from the installed apps, compressed, with no `collectstatic` step.

Their addresses hold a hash of them all, so browsers keep them for good, and a page never gets a
file of another release. A script asked for under a language, as in `de/fairwater/js/learn.js`,
comes with its translations, and so do those that it imports.
"""

import gzip
import hashlib
import mimetypes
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
}
OUR_FILES, BUNDLES, CATALOGUES = map(Path(__file__).with_name, ["static", "bundles", "locale"])


def static_url() -> str:
    digest = hashlib.sha256((version("django") + version("drf-spectacular-sidecar")).encode())
    files = [*OUR_FILES.rglob("*.*"), *BUNDLES.rglob("*.*"), *CATALOGUES.rglob("djangojs.mo")]
    for file in sorted(files):
        digest.update(file.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}/"


def static_files(get_response: Handler) -> Handler:
    # In development a file can change at any moment, so nobody may keep it.
    find, read = (_find, _read) if settings.DEBUG else (cache(_find), cache(_read))
    keeping = "no-store" if settings.DEBUG else "public, max-age=31536000, immutable"

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD") or not request.path.startswith(
            settings.STATIC_URL
        ):
            return get_response(request)
        language, name = _split_language(request.path.removeprefix(settings.STATIC_URL))
        if not (file := find().get(name)):
            return get_response(request)
        zipped = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        body = read(file, language, zipped)
        headers = {
            "Content-Type": TYPES.get(file.suffix) or mimetypes.guess_type(name)[0] or "text/plain",
            "Content-Length": str(len(body)),
            "Cache-Control": keeping,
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


def _find() -> dict[str, Path]:
    """Of two with one name, the earlier finder's: a bundle, not its source."""
    return {
        name.replace("\\", "/"): Path(storage.path(name))
        for finder in reversed(list(finders.get_finders()))
        for name, storage in finder.list([])
    }


def _read(file: Path, language: str | None, zipped: bool) -> bytes:
    content = file.read_bytes()
    if language and file.suffix == ".js":
        content = with_translations(content.decode(), language).encode()
    return gzip.compress(content) if zipped else content

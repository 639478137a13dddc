"""What holds for every page."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.cache import patch_vary_headers

from games.api.errors import as_refusal, is_database_down
from games.api.middleware import Handler

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# The one page that may be framed can call nothing and submit nothing.
EMBED_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "form-action 'none'"
)
EMBED_SUFFIX = "/embed"
_REFUSES_GZIP = re.compile(r"gzip\s*;\s*q=0(?!\.0*[1-9])", re.IGNORECASE)


def refusable_gzip(get_response: Handler) -> Handler:
    """Django's compression looks only for the word, and would take `gzip;q=0` for a yes."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if _REFUSES_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            del request.META["HTTP_ACCEPT_ENCODING"]
        return get_response(request)

    return middleware


def embeds_get_no_cookies(get_response: Handler) -> Handler:
    """It comes before the middleware that would read a cookie, or renew one."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path.endswith(EMBED_SUFFIX):
            request.COOKIES = {}
        return get_response(request)

    return middleware


def own_scripts_need_no_token(get_response: Handler) -> Handler:
    """A proxy that marks every cookie HttpOnly hides the CSRF token from our scripts.

    The browser's own word on where a call came from, which no page can set, proves as much.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_ours = request.headers.get("Sec-Fetch-Site") == "same-origin"
        if is_ours and request.path.startswith("/api/v1/"):
            request.csrf_processing_done = True  # type: ignore[attr-defined]
        return get_response(request)

    return middleware


class PagePolicy:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        if not (request.path.startswith("/api/v1/") or request.path.endswith(EMBED_SUFFIX)):
            patch_vary_headers(response, ["Cookie"])  # one may choose the language
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_database_down(error):
            return None
        wait = {"Retry-After": as_refusal(error).retry_after}
        return HttpResponse(render_to_string("500.html"), status=503, headers=wait)

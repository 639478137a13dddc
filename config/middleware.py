"""What holds for every page, and for every reply of the API."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string

from config.static import Handler
from games.api.errors import DATABASE_DOWN, as_refusal, not_found, refusal_response, server_error
from games.rules.refusal import Refusal

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Any site may read. The wildcard makes browsers withhold what was fetched with a cookie.
OPEN_TO_READERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "ETag, Retry-After",
}
PREFLIGHT = OPEN_TO_READERS | {
    "Access-Control-Allow-Methods": "GET, HEAD",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Max-Age": "86400",
}
# Errors that arise before any view of ours is reached.
UNROUTED = {
    400: Refusal("invalid", "The request is malformed."),
    404: not_found(),
    500: server_error(),
}


def own_host_only(get_response: Handler) -> Handler:
    """Django would log each scanner's guess as an error, and not tell the host what to set."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            request.get_host()
        except DisallowedHost:
            detail = "This site does not answer to that name. Its address is set by FAIRWATER_URL."
            return refusal_response(Refusal("invalid", detail))
        return get_response(request)

    return middleware


def api_manners(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.lower().startswith("/api/"):
            return get_response(request)
        if request.method == "OPTIONS":
            return HttpResponse(status=204, headers=PREFLIGHT)
        if request.path_info.lower().startswith("/api/v1/"):
            # Not a redirect, which would lose a POST's body.
            request.path_info = request.path_info.lower().rstrip("/") + "/"
        response = get_response(request)
        if response.status_code in UNROUTED and "json" not in response.get("Content-Type", ""):
            response = refusal_response(UNROUTED[response.status_code])
        response.setdefault("Cache-Control", "no-store")
        if request.method in ("GET", "HEAD"):
            for name, value in OPEN_TO_READERS.items():
                response[name] = value
        return response

    return middleware


class PagePolicy:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DATABASE_DOWN):
            return None
        wait = {"Retry-After": as_refusal(error).retry_after}
        return HttpResponse(render_to_string("500.html"), status=503, headers=wait)

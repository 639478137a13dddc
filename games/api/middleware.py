"""What holds for every reply of the API."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from games.api.errors import not_found, refusal_response, server_error
from games.rules.refusal import Refusal

Handler = Callable[[HttpRequest], HttpResponseBase]

# Any site may read. The wildcard makes browsers withhold what was fetched with a cookie.
CORS_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "ETag, Retry-After",
}
PREFLIGHT_HEADERS = CORS_HEADERS | {
    "Access-Control-Allow-Methods": "GET, HEAD",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Max-Age": "86400",
}
# Errors that arise before any view of ours is reached.
UNROUTED: dict[int, Callable[[], Refusal]] = {
    400: lambda: Refusal("invalid", _("The request is malformed.")),
    404: not_found,
    500: server_error,
}


def as_routed(path: str) -> str:
    """The API's paths may come in any case, and without their last slash."""
    return path.lower().rstrip("/") + "/" if path.lower().startswith("/api/v1/") else path


def api_cors_and_errors(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.lower().startswith("/api/"):
            return get_response(request)
        if request.method == "OPTIONS":
            return HttpResponse(status=204, headers=PREFLIGHT_HEADERS)
        request.path_info = as_routed(request.path_info)  # a redirect would lose a POST's body
        response = get_response(request)
        if response.status_code in UNROUTED and "json" not in response.get("Content-Type", ""):
            response = refusal_response(UNROUTED[response.status_code]())
        response.setdefault("Cache-Control", "no-store")
        if request.method in ("GET", "HEAD"):
            for name, value in CORS_HEADERS.items():
                response[name] = value
        return response

    return middleware

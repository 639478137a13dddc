"""What holds for every reply of the API."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from games.api.errors import not_found, refusal_response, server_error
from games.rules.refusal import Refusal

Handler = Callable[[HttpRequest], HttpResponseBase]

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


def api_cors_and_errors(get_response: Handler) -> Handler:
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

"""Refuses what no view could answer. If a proxy is at fault, it tells the host what to change."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from games.api.errors import UNREADABLE, malformed, refusal_response
from games.api.middleware import Handler
from games.rules.refusal import Refusal


def own_host_only(get_response: Handler) -> Handler:
    """Django would log each scanner's guess at a name as an error."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            request.get_host()
        except DisallowedHost:
            detail = _(
                "This site does not answer to that name. Its address is set by FAIRWATER_URL, "
                "and a proxy must pass on the Host header."
            )
            return refusal_response(Refusal("invalid", detail))
        if request.path.startswith("/ws/"):
            detail = _(
                "Only a WebSocket can connect here. "
                "A proxy must pass on the Upgrade and Connection headers."
            )
            return refusal_response(Refusal("not_found", detail))
        return get_response(request)

    return middleware


def readable_only(get_response: Handler) -> Handler:
    """Django reads a query or a form only when it is used, and then its error page can fail too."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if (request.method, request.path) == ("OPTIONS", "*"):
            return HttpResponse(status=204)
        if not request.path.startswith("/"):
            return refusal_response(malformed())
        try:
            request.GET  # noqa: B018
            if not request.path.lower().startswith("/api/"):  # whose JSON may be labelled a form
                request.POST  # noqa: B018
        except (*UNREADABLE, LookupError, ValueError) as error:
            return refusal_response(malformed(error))
        return get_response(request)

    return middleware

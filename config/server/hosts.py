"""Refuses a request for a host name that is not this site's."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

from games.api.errors import refusal_response
from games.api.middleware import Handler
from games.rules.refusal import Refusal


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

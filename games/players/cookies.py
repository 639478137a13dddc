"""Cookies that another site on the same host cannot take over.

A browser shares a host's cookies among all its ports, so each of ours has the port in its name:
`sessionid_8000`. Django sees only the plain names. A cookie that a browser holds under a plain name
is still read, so that a guest from release 1.0 keeps their games.
"""

import re
from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponseBase, parse_cookie

Handler = Callable[[HttpRequest], HttpResponseBase]


def session_key_in(headers: Mapping[str, str]) -> str | None:
    """The session key that a socket's headers carry. Their names are in lower case."""
    cookies, name = parse_cookie(headers.get("cookie", "")), settings.SESSION_COOKIE_NAME
    return cookies.get(name + _suffix(headers.get("host", ""))) or cookies.get(name)


def cookies_by_port(get_response: Handler) -> Handler:
    """Middleware. It must come before any that reads or sets a cookie."""
    session, csrf = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    messages = CookieStorage.cookie_name

    def middleware(request: HttpRequest) -> HttpResponseBase:
        suffix, sent = _suffix(request.headers.get("Host", "")), dict(request.COOKIES)
        request.COOKIES.pop(messages, None)
        for name in (session, csrf, messages):
            if value := sent.get(name + suffix):
                request.COOKIES[name] = value

        response = get_response(request)

        if session in sent and session + suffix not in sent and session not in response.cookies:
            _renew_session_cookie(request, response)
        for name in {session, csrf, messages} & response.cookies.keys():
            cookie = response.cookies.pop(name)
            cookie.set(name + suffix, cookie.value, cookie.coded_value)
            response.cookies[cookie.key] = cookie
        return response

    return middleware


def _suffix(host: str) -> str:
    """The port that the browser sees, which js/lib/api.js also works out."""
    address = settings.PUBLIC_URL or host
    if port := re.search(r":([0-9]{1,5})$", address):
        return f"_{port[1]}"
    return "_443" if address.startswith("https:") else "_80"


def _renew_session_cookie(request: HttpRequest, response: HttpResponseBase) -> None:
    # Only a response that read the session varies by cookie. Any other may be cached for all.
    if request.session.accessed and request.session.session_key:
        response.set_cookie(
            settings.SESSION_COOKIE_NAME,
            request.session.session_key,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )

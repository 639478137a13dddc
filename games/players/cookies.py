"""Cookies that another site on the same host cannot take over.

A browser shares a host's cookies among all its ports, so each of ours has the port in its name:
`sessionid_8000`. Django sees only the plain names. Those are still read, for browsers that hold a
cookie from release 1.0, and still set for scripts, unless another site is using them.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase, parse_cookie

from games.players.sessions import SessionStore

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
        if csrf in sent and request.headers.get("X-CSRFToken") == sent[csrf]:
            request.COOKIES[csrf] = sent[csrf]  # a script that knows only the plain name

        # The plain names that are free, or hold this site's own value.
        ours = {
            name for name in (session, csrf) if sent.get(name) in (None, request.COOKIES.get(name))
        }
        only_plain_session = session in sent and session + suffix not in sent
        if only_plain_session and not _is_stored(sent[session]):
            ours.remove(session)

        response = get_response(request)

        if only_plain_session and session in ours and session not in response.cookies:
            _renew_session_cookie(request, response)
        for name in {session, csrf, messages} & response.cookies.keys():
            renamed = copy(response.cookies[name])
            renamed.set(name + suffix, renamed.value, renamed.coded_value)
            response.cookies[renamed.key] = renamed
            if name not in ours:
                del response.cookies[name]
        return response

    return middleware


def _suffix(host: str) -> str:
    """The port that the browser sees, which js/api.js also works out."""
    address = settings.PUBLIC_URL or host
    if port := re.search(r":([0-9]{1,5})$", address):
        return f"_{port[1]}"
    return "_443" if address.startswith("https:") else "_80"


def _is_stored(session_key: str) -> bool:
    store = SessionStore(session_key)  # drops a key of the wrong shape
    with suppress(DatabaseError):
        return bool(store.session_key and store.exists(store.session_key))
    return False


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

"""Every failure, whoever raised it, as a `Refusal` and as the response that carries it."""

import logging
import sqlite3
from typing import Any

from django.conf import settings
from django.core.exceptions import (
    BadRequest,
    PermissionDenied,
    RequestDataTooBig,
    SuspiciousOperation,
    TooManyFieldsSent,
)
from django.db import InterfaceError, OperationalError
from django.http import Http404, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _
from rest_framework import exceptions

from games.limits import REQUEST_BYTES
from games.rules.refusal import Code, Refusal

logger = logging.getLogger(__name__)

STATUS: dict[Code, int] = {
    "invalid": 400,
    "illegal_fleet": 400,
    "unauthenticated": 401,
    "not_seated": 403,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "game_full": 409,
    "fleet_locked": 409,
    "wrong_status": 409,
    "stale_shot": 409,
    "not_your_turn": 409,
    "already_fired": 409,
    "too_large": 413,
    "rate_limited": 429,
    "server_error": 500,
    "unavailable": 503,
    "paused": 503,
}
DATABASE_DOWN = (OperationalError, InterfaceError)
# What Django raises for headers, a query or a form that it cannot read.
UNREADABLE = (BadRequest, MultiPartParserError, SuspiciousOperation)


def not_found() -> Refusal:
    return Refusal("not_found", _("Nothing is at this address. /api/docs lists every call."))


def server_error() -> Refusal:
    return Refusal("server_error", _("Something went wrong on our side. It has been logged."))


def malformed(error: Exception | None = None) -> Refusal:
    if isinstance(error, TooManyFieldsSent):
        detail = _("A request may have at most %(count)s parameters.")
        return Refusal("invalid", detail % {"count": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS})
    return Refusal("invalid", _("The request is malformed."))


def too_large() -> Refusal:
    detail = _("A request's body may be at most %(size)s bytes.") % {"size": REQUEST_BYTES}
    return Refusal("too_large", detail)


def unauthenticated() -> Refusal:
    detail = _("Send Authorization: Bearer TOKEN. POST /api/v1/guests/ gives you a token.")
    return Refusal("unauthenticated", detail)


def unavailable() -> Refusal:
    detail = _("The site cannot reach its database. Your game is safe; try again in a moment.")
    return Refusal("unavailable", detail, retry_after=2)


def is_database_down(error: BaseException) -> bool:
    """SQLite raises the same class for a faulty query, such as one on a missing table."""
    faulty_query = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    return isinstance(error, DATABASE_DOWN) and not faulty_query


def as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case _ if is_database_down(error):
            logger.warning("The database is unavailable: %s", str(error).partition("\n")[0])
            return unavailable()
        case exceptions.NotAuthenticated():
            return unauthenticated()
        case exceptions.ValidationError():
            return _first_error(error.detail)
        case exceptions.PermissionDenied() | PermissionDenied():
            return Refusal("forbidden", str(error) or _("You may not do that."))
        case exceptions.NotFound() | Http404():
            return not_found()
        case exceptions.MethodNotAllowed():
            return Refusal("method_not_allowed", str(error))
        case RequestDataTooBig():
            return too_large()
        case _ if isinstance(error, UNREADABLE):
            return malformed(error)
    logger.error("Unexpected failure", exc_info=error)
    return server_error()


def refusal_response(refusal: Refusal) -> JsonResponse:
    response = JsonResponse(refusal.as_json(), status=STATUS[refusal.code])
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    if refusal.code == "unauthenticated":
        response["WWW-Authenticate"] = "Bearer"
    return response


def handle_exception(error: Exception, context: dict[str, Any]) -> JsonResponse:
    return refusal_response(as_refusal(error))


def _first_error(detail: Any, field: str | None = None) -> Refusal:
    if isinstance(detail, dict):
        name, errors = next(iter(detail.items()))
        return _first_error(errors, field or (None if name == "non_field_errors" else name))
    if isinstance(detail, list):
        return _first_error(detail[0], field)
    return Refusal("invalid", str(detail), field)

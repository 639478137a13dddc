"""The answers to a request that is turned away unread. They are cheap, and need no other file."""

import logging
import random

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from games.api.errors import refusal_response
from games.api.middleware import CORS_HEADERS
from games.rules.refusal import Refusal

logger = logging.getLogger(__name__)

RETRY_SECONDS = (3, 8)  # spread out, so that a crowd does not return as one
PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def busy_response(request: HttpRequest) -> HttpResponse:
    logger.warning("Too busy: turning requests away so that games can go on")
    seconds = random.randint(*RETRY_SECONDS)
    with translation.override(translation.get_language_from_request(request)):
        if request.path.lower().startswith("/api/v1/"):
            detail = _("The site is very busy, and nothing was done. Try again in a moment.")
            return _refusal(request, Refusal("unavailable", detail, retry_after=seconds))
        retries = request.method == "GET"  # a refresh would not send a form again
        page = render_to_string("busy.html", {"retries": retries})
    headers = {
        "Retry-After": seconds,
        "Cache-Control": "no-store",
        "Content-Security-Policy": PAGE_POLICY,
    }
    return HttpResponse(
        page, status=503, headers=headers | ({"Refresh": seconds} if retries else {})
    )


def too_many_response(request: HttpRequest) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        detail = _("Too many requests from your address are unanswered. Wait for them.")
    return _refusal(request, Refusal("rate_limited", detail, retry_after=5))


def _refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = refusal_response(refusal)
    response["Cache-Control"] = "no-store"
    if request.method in ("GET", "HEAD"):
        for name, value in CORS_HEADERS.items():
            response[name] = value
    return response

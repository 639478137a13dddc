"""ETags for replies made of finished games."""

import hashlib

import orjson
from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from rest_framework.request import Request
from rest_framework.response import Response

from games.rules.view import Json


def with_etag(request: Request, body: Json, records: list[Json]) -> HttpResponseBase:
    """`body` with an ETag, or 304 if the caller holds it. `records` are the games in it."""
    content = [body.get("next"), *(record | {"now": None} for record in records)]
    etag = f'W/"{hashlib.sha256(orjson.dumps(content)).hexdigest()[:32]}"'
    # A finished game can still gain a rematch or lose a name, so caches must ask each time.
    cache_control = "private, no-cache" if request.user.is_authenticated else "no-cache"
    headers = {"ETag": etag, "Cache-Control": cache_control, "Vary": "Authorization, Cookie"}
    response = Response(body, headers=headers)
    return get_conditional_response(request, etag, response=response) or response

"""JSON in and out, whatever the headers say: `curl -d` alone calls its body a form."""

from collections.abc import Iterable, Mapping
from typing import IO, Any, cast

import orjson
from django.utils.translation import gettext as _
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from games.rules.refusal import Refusal
from games.rules.view import Json


def parse_object(text: str) -> Json:
    try:
        data = orjson.loads(text.removeprefix("\ufeff").strip() or "{}")
    except orjson.JSONDecodeError as error:
        detail = _("That is not valid JSON: %(reason)s.") % {"reason": error}
        raise Refusal("invalid", detail) from None
    if not isinstance(data, dict):
        raise Refusal("invalid", _("Send a JSON object, in curly brackets."))
    return data


def body_of(request: Request) -> Json:
    """Always an object: `ObjectParser` lets nothing else through."""
    return cast(Json, request.data)


class ObjectParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Json:
        try:
            return parse_object(stream.read().decode())
        except UnicodeDecodeError:
            raise Refusal("invalid", _("Send JSON encoded as UTF-8.")) from None


class JsonRenderer(BaseRenderer):
    """Several times cheaper than the framework's, which shows in a page of history."""

    media_type, format, charset = "application/json", "json", None

    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        if data is None:
            return b""
        return orjson.dumps(data, JSONEncoder().default, orjson.OPT_NON_STR_KEYS)


class AlwaysJson(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type

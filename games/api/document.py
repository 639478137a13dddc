"""Serves the OpenAPI document, and adds the errors that any call can meet."""

import re
from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.errors import STATUS, too_large, unauthenticated, unavailable
from games.api.examples import example_game
from games.api.operations import JSON, operation
from games.rules.refusal import Refusal
from games.rules.view import Json

_ERROR_SCHEMA = {
    "type": "object",
    "properties": {
        "code": {"type": "string", "enum": list(STATUS)},
        "detail": {"type": "string", "description": "A sentence that a person can act on."},
        "field": {"type": "string", "description": "The field or parameter at fault, if one is."},
        "reason": {
            "type": "string",
            "enum": ["banned", "deleted", "signed_out"],
            "description": "On some 401s: why a token or sign-in has ended.",
        },
    },
    "required": ["code", "detail"],
}


class Document(APIView):
    authentication_classes = []

    @operation("History", "Read this document", {JSON: dict})
    def get(self, request: Request) -> Response:
        """OpenAPI 3.1, as JSON."""
        return Response(_document())


def add_errors(result: Json, **context: Any) -> Json:
    result["components"]["schemas"]["Error"] = _ERROR_SCHEMA
    result["components"]["responses"] = {
        str(STATUS[example.code]): _error_response(example) for example in _example_errors()
    }
    for path, calls in result["paths"].items():
        for method, call in calls.items():
            statuses = ["400", "401", "429", "503"]
            statuses += ["404"] if "{" in path or path.endswith(("/push/", "/reports/")) else []
            statuses += ["403", "413"] if method != "get" else []
            statuses += ["409"] if re.search("{(game_id|tournament_id|date)}/.", path) else []
            for status in sorted(statuses):
                call["responses"].setdefault(status, {"$ref": f"#/components/responses/{status}"})
    return result


def add_example_game(result: Json, **context: Any) -> Json:
    result["components"]["schemas"]["Game"]["examples"] = [example_game()]
    return result


def _example_errors() -> list[Refusal]:
    return [
        Refusal("invalid", "limit is a whole number from 1 to 100.", "limit"),
        unauthenticated(),
        Refusal("not_seated", "You have no seat in this game, so you can only watch."),
        Refusal("not_found", "There is no game with that id. Check the link."),
        Refusal("not_your_turn", "It is not your turn. Wait for the other side to fire."),
        too_large(),
        Refusal("rate_limited", "Too many new games. Try again in 60 seconds.", retry_after=60),
        unavailable(),
    ]


def _error_response(example: Refusal) -> Json:
    codes = [f"`{code}`" for code, status in STATUS.items() if status == STATUS[example.code]]
    content = {"schema": {"$ref": "#/components/schemas/Error"}, "example": example.as_json()}
    response: Json = {"description": ", ".join(codes), "content": {JSON: content}}
    if example.retry_after:
        header = {"schema": {"type": "integer"}, "description": "Seconds to wait."}
        response["headers"] = {"Retry-After": header}
    return response


@cache
def _document() -> Any:
    with translation.override(None):  # one copy serves every reader
        return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]

"""Serves the OpenAPI document, and adds the errors that any call can meet."""

from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.errors import STATUS, too_large, unauthenticated, unavailable
from games.api.operations import JSON, operation
from games.api.shapes import WHOLE, Shape, record, ref, said
from games.rules.refusal import Refusal

_EXAMPLES = (
    Refusal("invalid", "limit is a whole number from 1 to 100.", "limit"),
    unauthenticated(),
    Refusal("not_seated", "You have no seat in this game, so you can only watch."),
    Refusal("not_found", "There is no game with that id. Check the link."),
    Refusal("not_your_turn", "It is not your turn. Wait for the other side to fire."),
    too_large(),
    Refusal("rate_limited", "Too many new games. Try again in 60 seconds.", retry_after=60),
    unavailable(),
)


class Document(APIView):
    authentication_classes = []

    @operation("History", "Read this document", {JSON: record()})
    def get(self, request: Request) -> Response:
        """OpenAPI 3.1, as JSON."""
        return Response(_document())


def add_what_every_call_shares(result: Shape, **context: Any) -> Shape:
    errors = {str(STATUS[example.code]): _error(example) for example in _EXAMPLES}
    result["components"]["responses"] = errors
    for path, calls in result["paths"].items():
        for method, call in calls.items():
            statuses = ["400", "401", "429", "503"]
            statuses += ["404"] if "{" in path else []
            statuses += ["403", "413"] if method != "get" else []
            statuses += ["409"] if "{game_id}/" in path.removesuffix("/") else []
            for status in sorted(statuses):
                call["responses"].setdefault(status, {"$ref": f"#/components/responses/{status}"})
            if body := call.get("requestBody"):
                body["required"] = "required" in body["content"][JSON]["schema"]
    return result


def _error(example: Refusal) -> Shape:
    codes = [f"`{code}`" for code, status in STATUS.items() if status == STATUS[example.code]]
    content = {JSON: {"schema": ref("Error"), "example": example.as_json()}}
    response: Shape = {"description": ", ".join(codes), "content": content}
    if example.retry_after:
        response["headers"] = {"Retry-After": said({"schema": WHOLE}, "Seconds to wait.")}
    return response


@cache
def _document() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]

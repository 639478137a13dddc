"""Describes one call for the OpenAPI document. A method's docstring is its description."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiResponse, extend_schema

from games.api.query import QuerySerializer
from games.api.serializers import ReplySerializer, RequestSerializer

F = TypeVar("F", bound=Callable[..., Any])

JSON = "application/json"


def operation(
    tag: str,
    summary: str,
    reply: type[ReplySerializer] | dict[str, type] | None,
    *,
    status: int = 200,
    body: type[RequestSerializer] | None = None,
    query: type[QuerySerializer] | None = None,
    token: bool = False,
    cached: bool = False,
) -> Callable[[F], F]:
    """`reply` is a serializer, or a type for each media type, or None for no content."""
    contents = {JSON: reply} if isinstance(reply, type) else reply or {}
    responses: dict[Any, OpenApiResponse] = {
        (status, media_type): OpenApiResponse(content, "Done.")
        for media_type, content in contents.items()
    } or {204: OpenApiResponse(description="Done.")}
    if cached:
        responses[304] = OpenApiResponse(description="The `If-None-Match` that you sent holds.")
    security: list[Any] = [{"token": []}] if token else [{}, {"token": []}]
    return extend_schema(
        operation_id=summary.lower().replace(" ", "_"),
        summary=summary,
        tags=[tag],
        auth=security,
        parameters=[query] if query else [],
        request=body and {JSON: body},
        responses=responses,
    )

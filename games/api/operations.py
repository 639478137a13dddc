"""Describes one call for the OpenAPI document. A method's docstring is its description."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from games.api.parameters import Parameter
from games.api.shapes import Shape, ref

F = TypeVar("F", bound=Callable[..., Any])

JSON = "application/json"


def operation(
    tag: str,
    summary: str,
    reply: str | dict[str, Shape] | None,
    *,
    status: int = 200,
    body: Shape | None = None,
    query: Mapping[str, Parameter] | None = None,
    token: bool = False,
    cached: bool = False,
) -> Callable[[F], F]:
    """`reply` is a component's name, or a shape for each media type, or None for no content."""
    shapes = {JSON: ref(reply)} if isinstance(reply, str) else reply or {}
    responses: dict[Any, OpenApiResponse] = {
        (status, media_type): OpenApiResponse(shape, "Done.")
        for media_type, shape in shapes.items()
    } or {204: OpenApiResponse(description="Done.")}
    if cached:
        responses[304] = OpenApiResponse(description="The `If-None-Match` that you sent holds.")
    security: list[Any] = [{"token": []}] if token else [{}, {"token": []}]
    return extend_schema(
        operation_id=summary.lower().replace(" ", "_"),
        summary=summary,
        tags=[tag],
        auth=security,
        parameters=[
            OpenApiParameter(name, parameter.schema, description=parameter.meaning)
            for name, parameter in (query or {}).items()
        ],
        request=body and {JSON: body},
        responses=responses,
    )

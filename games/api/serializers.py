"""Base classes for the serializers that both parse a request and describe it in OpenAPI.

A serializer's docstring is published, and inherited, so these have comments instead.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

T = TypeVar("T")


# Describes a reply. Replies are built as plain dictionaries, and a test holds them to these.
class ReplySerializer(serializers.Serializer[Any]):
    pass


# Fields are checked in the order in which they are declared, and the first fault is the answer.
class RequestSerializer(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Mapping[str, Any], **context: object) -> dict[str, Any]:
        """The parsed values. An optional field that was left out is not among them."""
        serializer = cls(data=data, context=context)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


def example(value: object) -> Callable[[type[T]], type[T]]:
    """The body that the API page offers to send. A test sends it."""
    return extend_schema_serializer(examples=[OpenApiExample("Example", value)])

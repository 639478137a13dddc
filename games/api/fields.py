"""Serializer fields that refuse bad input with our error codes, in a sentence that names the field.

Unlike the REST framework's own, they convert nothing: "60" is not a number, and 60 is not text.
"""

import re
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from rest_framework import serializers
from rest_framework.fields import empty

from games.ids import LENGTH, MAX_LENGTH
from games.rules.board import tidy
from games.rules.refusal import Refusal

ID_PATTERN = f"^[a-z0-9]{{{LENGTH},{MAX_LENGTH}}}$"


class StrictField(serializers.Field):  # type: ignore[type-arg]
    field_name: str

    def validate_empty_values(self, data: Any) -> tuple[bool, Any]:
        """A value that may not be missing is parsed as None, and refused like any wrong one."""
        if (data is empty and self.required) or (data is None and not self.allow_null):
            return False, None
        return super().validate_empty_values(data)

    def invalid(self, sentence: str, **values: object) -> Refusal:
        return Refusal("invalid", sentence % {"field": self.field_name, **values}, self.field_name)


class TextField(StrictField):
    """Text, or whatever `parse(value, field_name)` makes of any JSON value.

    `schema` adds JSON Schema keywords to the OpenAPI document. Only `parse` enforces them.
    """

    def __init__(
        self,
        parse: Callable[[Any, str], object] | None = None,
        *,
        example: str | None = None,
        schema: dict[str, object] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.parse = parse
        self.schema = (schema or {}) | ({"examples": [example]} if example else {})

    def to_internal_value(self, data: Any) -> object:
        if self.parse:
            return self.parse(data, self.field_name)
        if not isinstance(data, str):
            raise self.invalid(_("Give %(field)s as text."))
        return data


class TextFieldSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = TextField
    match_subclasses = True

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        return {"type": "string", **self.target.schema}


class IdField(TextField):
    def __init__(self, *, example: str | None = "p7m2x9k4q1ab", **kwargs: Any) -> None:
        super().__init__(example=example, schema={"pattern": ID_PATTERN}, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str) and re.fullmatch(ID_PATTERN, text := tidy(data).lower()):
            return text
        raise self.invalid(_("%(field)s is an id, such as p7m2x9k4q1ab, not a name."))


class HexField(TextField):
    """32 bytes, such as a hash."""

    def __init__(self, parse: Callable[[Any, str], object] | None = None, **kwargs: Any) -> None:
        super().__init__(parse, example="a1" * 32, schema={"pattern": "^[0-9a-f]{64}$"}, **kwargs)


class ChoiceField(StrictField, serializers.ChoiceField):
    """One of some lower-case words, in any letter case."""

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str) and (word := tidy(data).lower()) in self.choices:
            return word
        raise self.invalid(_("%(field)s is one of %(choices)s."), choices=", ".join(self.choices))


class FlagField(StrictField, serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if isinstance(data, bool):
            return data
        raise self.invalid(_("%(field)s is true or false."))


class IntegerField(StrictField, serializers.IntegerField):
    """Give it both `min_value` and `max_value`."""

    def to_internal_value(self, data: Any) -> int:
        if type(data) is int and self.min_value <= data <= self.max_value:  # type: ignore[operator]
            return data
        if self.allow_null:
            sentence = _(
                "%(field)s is a whole number from %(least)s to %(most)s, or null for none."
            )
        else:
            sentence = _("%(field)s is a whole number from %(least)s to %(most)s.")
        raise self.invalid(sentence, least=self.min_value, most=self.max_value)

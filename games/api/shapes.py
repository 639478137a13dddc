"""The words in which the API's JSON is described. Settings import this, so it needs no Django."""

from typing import Any

Shape = dict[str, Any]

TEXT: Shape = {"type": "string"}
FLAG: Shape = {"type": "boolean"}
WHOLE: Shape = {"type": "integer"}
NUMBER: Shape = {"type": "number"}
COUNT: Shape = WHOLE | {"minimum": 0}
TIME: Shape = TEXT | {"format": "date-time"}


def ref(name: str) -> Shape:
    return {"$ref": f"#/components/schemas/{name}"}


def matching(pattern: str) -> Shape:
    return TEXT | {"pattern": f"^{pattern}$"}


def choice(*values: str) -> Shape:
    return TEXT | {"enum": list(values)}


def or_null(shape: Shape) -> Shape:
    return {"oneOf": [shape, {"type": "null"}]}


def said(shape: Shape, meaning: str) -> Shape:
    return shape | {"description": meaning}


def shown(shape: Shape, example: object) -> Shape:
    return shape | {"examples": [example]}


def list_of(shape: Shape, length: int | None = None) -> Shape:
    bounds = {"minItems": length, "maxItems": length} if length else {}
    return {"type": "array", "items": shape, **bounds}


def record(optional: dict[str, Shape] | None = None, /, **required: Shape) -> Shape:
    shape = {"type": "object", "properties": required | (optional or {})}
    return shape | {"required": list(required)} if required else shape

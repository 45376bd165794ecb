"""JSON Schemas of our types, in the form that client generators take best."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any, TypeAlias

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from minesweeper.api.reference.descriptions import describe_fields, unwrapped
from minesweeper.api.reference.examples import FIELD_EXAMPLES
from minesweeper.engine.moves import Action
from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from minesweeper.storage.scores.leaderboard_kinds import Period

Schema: TypeAlias = dict[str, Any]

# Named once, so that a generated client can pass a value from a reply into a request.
_ENUMS: dict[str, Iterable[str]] = {
    "Difficulty": Difficulty,
    "PresetDifficulty": PRESETS,
    "Mode": Mode,
    "Period": Period,
    "MoveAction": Action,
}
_ENUM_NAMES = {frozenset(map(str, values)): name for name, values in _ENUMS.items()}
_JSON_TYPES = {str: "string", int: "integer", list: "array"}


class _PlainSchema(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> Schema:
        """An optional field is described by what it takes, without a default of null."""
        if schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)

    def model_schema(self, schema: Any) -> Schema:
        return _with_descriptions(super().model_schema(schema), schema["cls"])

    def typed_dict_schema(self, schema: Any) -> Schema:
        return _with_descriptions(super().typed_dict_schema(schema), schema["cls"])


def _with_descriptions(schema: Schema, shape: type) -> Schema:
    if "description" in schema:
        schema["description"] = unwrapped(schema["description"])
    for name, text in describe_fields(shape).items():
        schema["properties"][name]["description"] = text
    return schema


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def components(shapes: Collection[type]) -> dict[str, Schema]:
    """The schema of each of these types, and of all that they hold."""
    _, found = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in shapes],
        ref_template=reference("{model}")["$ref"],
        schema_generator=_PlainSchema,
    )
    schemas: dict[str, Schema] = found["$defs"]
    # pydantic tells two types of one name apart by their modules, which is no name for a client.
    names = Counter([*(name.rpartition("__")[2] for name in schemas), *_ENUMS])
    if shared := [name for name, count in names.items() if count > 1]:
        raise ValueError(f"Two types of the API are named {shared[0]}: rename one")
    for schema in schemas.values():
        for name, field in schema.get("properties", {}).items():
            schema["properties"][name] = _without_default(_with_format(name, field))
    enums = {name: {"type": "string", "enum": list(map(str, it))} for name, it in _ENUMS.items()}
    return dict(sorted((schemas | enums).items()))


def parameter_schemas(model: type[BaseModel]) -> dict[str, Schema]:
    fields = model.model_json_schema(schema_generator=_PlainSchema)["properties"]
    schemas = {name: _with_format(name, field) for name, field in fields.items()}
    for name, schema in schemas.items():
        if "enum" in schema:
            # Else generators give it the same name as a reply's enum of the same field.
            schema["title"] = f"{name.title()}Parameter"
    return schemas


def _with_format(name: str, schema: Schema) -> Schema:
    """With the format and the example that follow from the field's name."""
    if "anyOf" in schema:
        return schema | {"anyOf": [_with_format(name, choice) for choice in schema["anyOf"]]}
    if "enum" in schema:
        if shared := _ENUM_NAMES.get(frozenset(schema["enum"])):
            return reference(shared) | {k: schema[k] for k in schema if k not in ("enum", "type")}
        return schema
    if schema.get("type") == "string":
        if name.endswith("_at") or name in ("at", "now"):
            return schema | {"format": "date-time", "examples": ["2027-01-03T23:59:59.999Z"]}
        if name in ("date", "daily"):
            return schema | {"format": "date", "examples": ["2027-01-03"]}
    if name in FIELD_EXAMPLES and _JSON_TYPES[type(FIELD_EXAMPLES[name])] == schema.get("type"):
        return schema | {"examples": [FIELD_EXAMPLES[name]]}
    return schema


def _without_default(field: Schema) -> Schema:
    """openapi-typescript makes a field that has a `default` required, in a request too."""
    if "default" not in field:
        return field
    default = field.pop("default")
    description = f"{field.get('description', '')} Default: `{json.dumps(default)}`.".strip()
    return field | {"description": description, "x-default": default}

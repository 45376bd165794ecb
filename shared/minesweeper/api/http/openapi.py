"""The OpenAPI document, made from the route table. Run this module to print it."""

from __future__ import annotations

import json
import re
from itertools import groupby
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from minesweeper.api import replies
from minesweeper.api.problems import INTERNAL, PROBLEM_TYPES, Problem
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.api.routes import ROUTES

_SECURITY: dict[Access, list[dict[str, list[str]]]] = {
    Access.PUBLIC: [],
    Access.OPTIONAL: [{}, {"accessToken": []}],
    Access.PLAYER: [{"accessToken": []}],
    Access.ACCOUNT: [{"identityToken": []}],
}
_TEXT = {"type": "string"}


class _PlainSchema(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> dict[str, Any]:
        """An optional field is described by what it takes, without a default of null."""
        if schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)


def document() -> dict[str, Any]:
    shapes: set[type] = {Problem, replies.GatewayMessage}
    shapes |= {route.reply for route in ROUTES if route.reply}
    shapes |= {route.takes for route in ROUTES if route.has_body}
    _, schemas = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in shapes],
        ref_template="#/components/schemas/{model}",
        schema_generator=_PlainSchema,
    )
    paths: dict[str, dict[str, Any]] = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route)
    bearer = {"type": "http", "scheme": "bearer"}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Minesweeper",
            "version": "1",
            "description": "Replies may gain fields. Clients ignore what they do not know.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {
                "accessToken": bearer | {"description": "A session's access token."},
                "identityToken": bearer | {"description": "The identity provider's ID token."},
            },
        },
    }


def _operation(route: Route[Any]) -> dict[str, Any]:
    success: dict[str, Any] = {"description": "Done"}
    if route.reply:
        success["content"] = _content("application/json", route.reply)
    if route.idempotent:
        success["headers"] = {"Location": {"schema": _TEXT, "required": True}}
    operation = {
        "operationId": route.name,
        "summary": route.summary,
        "security": _SECURITY[route.access],
        "parameters": _parameters(route),
        "responses": {str(route.status): success, **_failures(route)},
    }
    if route.has_body:
        operation["requestBody"] = {
            "required": any(field.is_required() for field in route.takes.model_fields.values()),
            "content": _content("application/json", route.takes),
        }
    return operation


def _parameters(route: Route[Any]) -> list[dict[str, Any]]:
    in_path = re.findall(r"{(\w+)}", route.path)
    fields = dict.fromkeys(in_path, _TEXT)
    if not route.has_body:
        fields |= route.takes.model_json_schema(schema_generator=_PlainSchema)["properties"]
    parameters = [
        {
            "name": name,
            "in": "path" if name in in_path else "query",
            "required": name in in_path,
            "schema": schema,
        }
        for name, schema in fields.items()
    ]
    if route.idempotent:
        header = {"name": "Idempotency-Key", "in": "header", "required": False, "schema": _TEXT}
        parameters.append(header)
    return parameters


def _failures(route: Route[Any]) -> dict[str, Any]:
    codes = {*route.refusals, "too_large", "internal", "unavailable"}
    if route.has_body:
        codes.add("invalid_json")
    if route.takes is not Nothing:
        codes.add("invalid_request")
    if route.access in (Access.PLAYER, Access.ACCOUNT):
        codes.add("unauthorized")
    kinds = sorted(kind for kind in {*PROBLEM_TYPES.values(), INTERNAL} if kind.code in codes)
    failures: dict[int, dict[str, Any]] = {
        status: {
            "description": ", ".join(f"`{kind.code}`" for kind in same),
            "content": _content("application/problem+json", Problem),
        }
        for status, same in groupby(kinds, lambda kind: kind.status)
    }
    by_gateway = {429: "Throttled by the gateway"}
    if "{" in route.path:
        by_gateway[404] = "No such route"
    if route.access is Access.ACCOUNT:
        by_gateway[401] = "Refused by the gateway"
    for status, description in by_gateway.items():
        failure = failures.setdefault(status, {"description": description, "content": {}})
        failure["content"] |= _content("application/json", replies.GatewayMessage)
    for status in (429, 503):
        failures[status]["headers"] = {"Retry-After": {"schema": {"type": "integer"}}}
    return {str(status): failures[status] for status in sorted(failures)}


def _content(media_type: str, shape: type) -> dict[str, Any]:
    return {media_type: {"schema": {"$ref": f"#/components/schemas/{shape.__name__}"}}}


if __name__ == "__main__":
    print(json.dumps(document(), indent=1))

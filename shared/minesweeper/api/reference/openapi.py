"""The OpenAPI document, made from the route table."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import groupby
from typing import Any

from minesweeper.api import replies
from minesweeper.api.problems import INTERNAL, PROBLEM_TYPES, Problem, ProblemType
from minesweeper.api.reference.descriptions import describe_route, unwrapped
from minesweeper.api.reference.examples import BODY_EXAMPLES
from minesweeper.api.reference.schemas import Schema, components, parameter_schemas, reference
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.api.routes import ROUTES, SUBJECTS

LICENSE = "MIT"
_SECURITY: dict[Access, list[dict[str, list[str]]]] = {
    Access.PUBLIC: [],
    Access.OPTIONAL: [{}, {"accessToken": []}],
    Access.PLAYER: [{"accessToken": []}],
    Access.MODERATOR: [{"accessToken": []}],
    Access.ACCOUNT: [{"identityToken": []}],
}
_TEXT = {"type": "string"}
_BY_GATEWAY = "A function was throttled or timed out. Send it again"
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "required": False,
    "description": (
        "Makes a retry safe. While what it made exists, the same key from the same player returns "
        "that as it now stands, or 422 if it comes with other settings."
    ),
    "schema": _TEXT,
}
_LOCATION = {"description": "The path of what was made.", "schema": _TEXT, "required": True}
_RETRY_AFTER = {"description": "Seconds to wait before a retry.", "schema": {"type": "integer"}}
_CONVENTIONS = """\
Cells count from 0, from the top left. Instants are in UTC, as in `2027-01-03T23:59:59.999Z`. Ids,
tokens and cursors are opaque. Later releases may add fields to replies, and values to `mode`,
`code` and `unranked_reasons`: ignore those that you do not know.

In a request, an empty body means `{}`, `null` means left out, and `3.0` and `"3"` mean 3. Case and
outer spaces in an enum do not matter. An unknown field of a body is refused; an unknown query
parameter is not.

`asyncapi.json`, beside this document, describes the WebSocket.
"""


def document() -> dict[str, Any]:
    paths: dict[str, dict[str, Any]] = {}
    tags = {}
    for route in ROUTES:
        tag = route.tag or route.subject
        tags[tag] = SUBJECTS[tag].__doc__
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, tag)
    bearer = {"type": "http", "scheme": "bearer"}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Minesweeper",
            "version": "1",
            "description": unwrapped(_CONVENTIONS),
            "license": {"name": LICENSE, "identifier": LICENSE},
        },
        "servers": [{"url": "/", "description": "A local server, or a deployment's `ApiUrl`"}],
        "tags": [{"name": tag, "description": tags[tag]} for tag in sorted(tags)],
        "paths": paths,
        "components": {
            "schemas": schemas_of(ROUTES),
            "securitySchemes": {
                "accessToken": bearer | {"description": "A session's access token."},
                "identityToken": bearer | {"description": "The identity provider's ID token."},
            },
        },
    }


def schemas_of(routes: Collection[Route[Any]]) -> dict[str, Schema]:
    shapes: set[type] = {Problem, replies.GatewayMessage}
    shapes |= {route.reply for route in routes if route.reply}
    shapes |= {route.takes for route in routes if route.has_body}
    schemas = components(shapes)
    # So that a typed client can read `code` from any error, and tell the two kinds by it.
    no_code = {"type": "string", "const": "", "description": "Never sent: only a Problem has one."}
    schemas["GatewayMessage"]["properties"]["code"] = no_code
    schemas["Problem"]["properties"]["match"] |= reference("Match")
    return schemas


def error_codes(route: Route[Any]) -> set[str]:
    codes = {*route.refusals, "too_large", "internal", "unavailable"}
    if route.has_body:
        codes.add("invalid_json")
    if route.takes is not Nothing:
        codes.add("invalid_request")
    if route.access in (Access.PLAYER, Access.MODERATOR, Access.ACCOUNT):
        codes.add("unauthorized")
    if route.access is Access.MODERATOR:
        codes.add("forbidden")
    return codes


def _operation(route: Route[Any], subject: str) -> dict[str, Any]:
    success: dict[str, Any] = {"description": "Done"}
    if route.reply:
        success["content"] = _content("application/json", route.reply)
    if route.idempotent:
        success["headers"] = {"Location": _LOCATION}
    successes = {str(status): success for status in (route.repeat_status, route.status) if status}
    operation = {
        "operationId": route.name,
        "summary": route.summary,
        "description": describe_route(route),
        "tags": [subject],
        "security": _SECURITY[route.access],
        "parameters": _parameters(route),
        "responses": {**successes, **_failures(route)},
    }
    if route.has_body:
        content = _content("application/json", route.takes)
        if examples := BODY_EXAMPLES.get(route.name):
            content["application/json"]["examples"] = {k: {"value": v} for k, v in examples.items()}
        operation["requestBody"] = {
            "required": any(field.is_required() for field in route.takes.model_fields.values()),
            "content": content,
        }
    return operation


def _parameters(route: Route[Any]) -> list[dict[str, Any]]:
    in_path = re.findall(r"{(\w+)}", route.path)
    fields = {name: _TEXT | {"description": _id_description(route.path)} for name in in_path}
    if not route.has_body:
        fields |= parameter_schemas(route.takes)
    required = {name for name, field in route.takes.model_fields.items() if field.is_required()}
    parameters = [
        {
            "name": name,
            "in": "path" if name in in_path else "query",
            "required": name in in_path or name in required,
            **({"description": schema.pop("description")} if "description" in schema else {}),
            "schema": schema,
        }
        for name, schema in fields.items()
    ]
    if route.idempotent:
        parameters.append(_IDEMPOTENCY_KEY)
    return parameters


def _id_description(path: str) -> str:
    collection = path.partition("/{")[0].rpartition("/")[2]
    return f"The {re.sub('(?<=ch)es$|s$', '', collection)}'s `id`."


def _failures(route: Route[Any]) -> dict[str, Any]:
    codes = error_codes(route)
    kinds = sorted(kind for kind in {*PROBLEM_TYPES.values(), INTERNAL} if kind.code in codes)
    failures = {
        str(status): _problems(list(same)) for status, same in groupby(kinds, lambda k: k.status)
    }
    by_gateway = {
        "429": "Throttled by the gateway",
        **dict.fromkeys(("500", "503", "5XX"), _BY_GATEWAY),
    }
    if "{" in route.path:
        by_gateway["404"] = "No such route"
    if route.access is Access.ACCOUNT:
        by_gateway["401"] = "Refused by the gateway"
    message = reference(replies.GatewayMessage.__name__)
    for status, description in by_gateway.items():
        if failure := failures.get(status):
            # Some generators read only the first media type, so that one must take both bodies.
            either = {"anyOf": [reference(Problem.__name__), message]}
            failure["content"] = {"application/json": {"schema": either}, **failure["content"]}
            failure["description"] += (
                f". Without a `code`: {description[0].lower()}{description[1:]}"
            )
        else:
            content = {"application/json": {"schema": message}}
            failures[status] = {"description": description, "content": content}
    for status in ("429", "503"):
        failures[status]["headers"] = {"Retry-After": _RETRY_AFTER}
    return dict(sorted(failures.items()))


def _problems(kinds: list[ProblemType]) -> dict[str, Any]:
    return {
        "description": ", ".join(f"`{kind.code}`" for kind in kinds),
        "content": _content("application/problem+json", Problem),
    }


def _content(media_type: str, shape: type) -> dict[str, Any]:
    return {media_type: {"schema": reference(shape.__name__)}}

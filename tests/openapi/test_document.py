import json
import re

import pytest
from typing_extensions import TypedDict

from infra.paths import ROOT
from minesweeper.api.games.replies import Game
from minesweeper.api.problems import INTERNAL, PROBLEM_TYPES
from minesweeper.api.reference import asyncapi
from minesweeper.api.reference.descriptions import describe_route
from minesweeper.api.reference.examples import BODY_EXAMPLES
from minesweeper.api.reference.openapi import document
from minesweeper.api.reference.schemas import components
from minesweeper.api.routes import ALL_ROUTES, ROUTES

# By the end of a field's name: what its description must say.
UNITS = {"_ms": "millisecond"} | dict.fromkeys(["_s", "expires_in", "retry_after"], "second")
DOCUMENTS = {"openapi": document, "asyncapi": asyncapi.document}
each_document = pytest.mark.parametrize("name", DOCUMENTS)


def fields_in(part, where=""):
    """Every property and parameter, each with where it is."""
    if isinstance(part, list):
        for item in part:
            yield from fields_in(item, where)
    elif isinstance(part, dict):
        for name, field in part.get("properties", {}).items():
            yield f"{where}.{name}", field
        for parameter in part.get("parameters", []):
            yield f"{where}.{parameter['name']}", parameter["schema"] | parameter
        for key, inner in part.items():
            yield from fields_in(inner, f"{where}/{key}")


def undescribed(made):
    for where, field in fields_in(made):
        said = field.get("description", "").lower()
        shape = json.dumps({key: field[key] for key in field if key != "description"})
        if '"null"' in shape and "null" not in said:
            yield f"{where}: say when it is null"
        for ending, unit in UNITS.items():
            if where.endswith(ending) and unit not in said:
                yield f"{where}: say that it is in {unit}s"
        if not said and ('"number"' in shape or '"prefixItems"' in shape):
            yield f"{where}: say what its numbers are"
        if not said and field.get("in") == "path" and "$ref" not in field:
            yield f"{where}: say what it names"


@each_document
def test_the_committed_document_is_current(name):
    committed = json.loads((ROOT / "docs" / f"{name}.json").read_text())
    assert committed == DOCUMENTS[name](), "run `make openapi`"


def test_every_route_has_a_description():
    routes = [route for route in ALL_ROUTES if not route.is_socket_event]
    assert [route.name for route in routes if not describe_route(route)] == []
    paths = document()["paths"]
    for route in ROUTES:
        assert paths[route.path][route.method.lower()]["description"] == describe_route(route)


@each_document
def test_descriptions_give_units_and_say_when_a_field_is_null(name):
    assert list(undescribed(DOCUMENTS[name]())) == []


@pytest.mark.parametrize(
    ("schema", "field"),
    [("Game", "result"), ("Game", "elapsed_ms"), ("Result", "efficiency"), ("Hint", "because")],
)
def test_a_missing_description_is_noticed(schema, field):
    made = document()
    del made["components"]["schemas"][schema]["properties"][field]["description"]
    [complaint] = undescribed(made)
    assert f"/{schema}.{field}: " in complaint


def test_an_inherited_field_keeps_its_description():
    made = document()
    schemas = made["components"]["schemas"]
    assert schemas["Game"]["properties"].items() <= schemas["PlayedGame"]["properties"].items()
    parameters = made["paths"]["/v1/leaderboards/{difficulty}/me"]["get"]["parameters"]
    assert {it["name"] for it in parameters if "description" in it} >= {"mode", "on", "around"}


def test_every_error_code_is_explained_with_its_status():
    said = document()["components"]["schemas"]["Problem"]["properties"]["code"]["description"]
    kinds = {(kind.code, str(kind.status)) for kind in (*PROBLEM_TYPES.values(), INTERNAL)}
    assert set(re.findall(r"^- `(\w+)` \((\d+)\)", said, re.MULTILINE)) == kinds


def test_every_body_with_a_required_field_has_an_example():
    bodies = {route.name: route.takes.model_fields.values() for route in ROUTES if route.has_body}
    needed = {name for name, fields in bodies.items() if any(it.is_required() for it in fields)}
    assert needed <= BODY_EXAMPLES.keys()


@pytest.mark.parametrize("name", BODY_EXAMPLES)
def test_the_server_takes_each_example_body(name):
    [route] = [route for route in ROUTES if route.name == name]
    for body in BODY_EXAMPLES[name].values():
        route.takes.model_validate(body)


def test_just_the_instants_of_a_game_are_marked_as_such(site, ada):
    game = site.win(ada, 5000) | {"expires_at": ada.start()["expires_at"]}
    instants = {name for name in game if re.fullmatch(r"\d{4}-.*T.*Z", str(game[name]))}
    fields = document()["components"]["schemas"]["PlayedGame"]["properties"]
    assert instants == {name for name in fields if "date-time" in str(fields[name])}


def test_two_types_of_one_name_are_refused():
    with pytest.raises(ValueError, match="named Game"):
        components([Game, TypedDict("Game", {"other": int})])

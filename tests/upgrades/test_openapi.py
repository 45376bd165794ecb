import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from minesweeper.api.reference.openapi import document
from tests.support.api.openapi_changes import breaking_changes

COMMITTED = Path(__file__).parents[2] / "docs" / "openapi.json"
RELEASED = Path(__file__).with_name("fixtures") / "openapi-1.1.json"
GONE = object()


def test_no_client_of_the_last_release_is_broken():
    assert breaking_changes(json.loads(RELEASED.read_text()), document()) == []


def changes_when(place, value):
    changed = json.loads(COMMITTED.read_text())
    *parents, name = place.split(" ")
    root = changed["paths"] if place.startswith("/") else changed["components"]["schemas"]
    parent = reduce(getitem, parents, root)
    if value is GONE:
        del parent[name]
    else:
        parent[name] = value
    return breaking_changes(json.loads(COMMITTED.read_text()), changed)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("/v1/config", GONE),
        ("/v1/config get security", [{"accessToken": []}]),
        ("/v1/games get parameters", []),
        ("/v1/games post responses 201", GONE),
        ("/v1/games post responses 201 headers", GONE),
        ("Result properties bbbv", GONE),
        ("Result required", ["time_ms"]),
        ("Entry properties rank type", "string"),
        ("Entry properties rank", {"anyOf": [{"type": "integer"}, {"type": "null"}]}),
        ("Game properties status enum", ["playing", "won", "lost", "paused"]),
        ("NewGame properties seed", GONE),
        ("NewGame properties seed", {"type": "string"}),
        ("NewGame properties mode default", "no_guess"),
        ("NewGame properties rows maximum", 99),
        ("NewGame required", ["mode"]),
        ("BatchMove properties action enum", ["reveal"]),
    ],
)
def test_a_breaking_change_is_noticed(place, value):
    assert changes_when(place, value)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("/v1/new", {}),
        ("Game properties new", {"type": "string"}),
        ("NewGame properties new", {"type": "string"}),
        ("NewGame properties rows maximum", 200),
        ("NewGame properties mode enum", ["classic", "no_guess", "new"]),
    ],
)
def test_an_addition_breaks_nothing(place, value):
    assert changes_when(place, value) == []

"""Puzzles and progress in format 1 open whole, and go on."""

import json

from tests.support.api.client import Guest, expect, refused
from tests.support.api.puzzles import answer, safe_cells
from tests.upgrades.test_format_1 import FIXTURES, holds, put
from tests.upgrades.test_moderation_formats import signed_in

THEN = json.loads((FIXTURES / "puzzles-1.json").read_text())


def test_they_read_as_they_did_and_can_be_answered(site):
    site.now = THEN["now"]
    for table, items in THEN["items"].items():
        for item in items:
            put(site, table, item)
    ada, puzzles = Guest(site.http, session=signed_in(site, THEN["refresh_token"])), THEN["puzzles"]
    assert expect(ada.get("/v1/me"))["puzzles"] == THEN["standing"]
    data = expect(ada.get("/v1/me/export"))["data"]
    exported = {puzzle["id"]: puzzle for puzzle in data["puzzles"]}
    assert all(holds(exported[puzzle["id"]], puzzle) for puzzle in puzzles.values())
    assert len(data["reviewed_games"]) == 1

    assert holds(expect(answer(ada, puzzles["answered"], (0, 0))), THEN["result"])
    for puzzle in (puzzles["waiting"], puzzles["mistake"]):
        assert expect(answer(ada, puzzle, safe_cells(puzzle)[0]))["correct"]
    assert expect(ada.get("/v1/me"))["puzzles"]["solved"] == 2
    refused(ada.post("/v1/puzzles", theme="my_mistakes"), 404, "not_found")

"""Sloppy requests are understood; bad ones are refused with their cause, and change nothing."""

import json
import tracemalloc

import pytest

from tests.support.api.client import TWO_MINES, expect, invalid, refused

CLEAN = '{"version": 0, "moves": [{"action": "reveal", "row": 2, "col": 3}]}'
JSON = {"content-type": "application/json"}


@pytest.fixture
def send(site, ada):
    path = f"/v1/games/{ada.start(layout=TWO_MINES)['id']}/moves"

    def send(body, headers=JSON):
        before = site.everything()
        reply = ada.request("POST", path, content=body, headers=headers)
        assert reply.status_code == 200 or site.everything() == before
        return reply

    return send


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("\ufeff" + CLEAN, JSON),
        ("\ufeff" + CLEAN, {}),
        (CLEAN, {"content-type": "application/x-www-form-urlencoded"}),
        (CLEAN, {"content-type": "text/plain; charset=utf-8"}),
        (f"\r\n {CLEAN}\r\n", JSON),
        (CLEAN.replace('"reveal"', '" ReVeal "'), JSON),
        (CLEAN.replace("3", "3.0"), JSON),
        (CLEAN.replace("3", '"3"').replace("0", '"0"'), JSON),
        (CLEAN.replace("3", '3, "t_ms": null'), JSON),
    ],
)
def test_a_sloppy_body_gives_the_same_result_as_a_clean_one(send, body, headers):
    assert expect(send(body, headers))["board"] == ["####", "1111", "0000"]


@pytest.mark.parametrize("body", ["", "  \n", "\ufeff", "{}", '{"mode": null, "seed": null}'])
def test_an_empty_body_stands_for_no_fields(ada, body):
    game = expect(ada.request("POST", "/v1/games", content=body), 201)
    assert (game["difficulty"], game["mode"], game["practice"]) == ("beginner", "classic", False)


@pytest.mark.parametrize("header", ["bearer {}", "BEARER {}", "  Bearer   {} "])
def test_bearer_may_be_in_any_case_with_spaces_around(site, ada, header):
    headers = {"authorization": header.format(ada.session["access_token"])}
    assert expect(site.http.get("/v1/me", headers=headers))["id"] == ada.id


def test_paths_and_queries_are_as_forgiving(site):
    board = site.board("EXPERT", mode=" No_Guess", period="Daily ", limit="3.0", other="ignored")
    assert (board["difficulty"], board["mode"], board["period"]) == ("expert", "no_guess", "daily")


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("{", "line 1, column 2"),
        ("version=0", "not JSON"),
        (CLEAN + CLEAN, "Extra data"),
        (CLEAN.replace("3", "NaN"), "NaN"),
        (CLEAN.replace("3", "-Infinity"), "-Infinity"),
        (CLEAN.replace("reveal", "re\0veal"), "control character"),
        (b'{"a": "\xff"}', "UTF-8"),
        (b'{"a": "\xed\xa0\x80"}', "UTF-8"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        ('{"a":' + "[" * 20 + "]" * 20 + "}", "20 deep"),
        ("[" * 60_000, "20 deep"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_not_json_is_refused_with_its_cause(send, body, says):
    assert says in refused(send(body), 400, "invalid_json")["detail"]


def test_nesting_of_20_and_brackets_within_strings_are_still_json(send):
    assert "a" in invalid(send('{"a":' + "[" * 19 + '"[[[["' + "]" * 19 + "}"))


@pytest.mark.parametrize(
    "value",
    [
        "true",
        "3.5",
        '"3.5"',
        '"three"',
        '"٣"',
        "[3]",
        "{}",
        "1e400",
        "1e30",
        "9" * 9000,
        '"\\ud800"',
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_what_is_not_an_integer_is_refused(send, value):
    assert "integer" in invalid(send(CLEAN.replace("3", value)))["moves.0.col"]
    assert "integer" in invalid(send(CLEAN.replace("0", value)))["version"]
    assert "integer" in invalid(send(CLEAN.replace("3", f'3, "t_ms": {value}')))["moves.0.t_ms"]


@pytest.mark.parametrize(
    ("body", "field", "says"),
    [
        ("[]", "body", "object"),
        ("null", "body", "object"),
        ('{"moves": [3], "version": 0}', "moves.0", "object"),
        ('{"moves": {}, "version": 0}', "moves", "1 to 100"),
        ('{"moves": [], "version": 0}', "moves", "1 to 100"),
        (CLEAN.replace("0", "null"), "version", "required, and must be an integer from 0"),
        ('{"version": 0}', "moves", "required, and must be a list of 1 to 100"),
        ('{"version": 0, "moves": [{}]}', "moves.0.action", "reveal, flag"),
        (CLEAN.replace("0", "-1"), "version", "from 0"),
        (CLEAN.replace("reveal", "dig"), "moves.0.action", "reveal, flag, unflag, chord"),
        (CLEAN.replace("col", "column"), "moves.0.column", "action, row, col, t_ms"),
        (CLEAN.replace("0", '0, "größe": null'), "größe", "not a known field"),
        (CLEAN.replace("0", '0, "\\ud800\\u0000": 1'), "\\ud800\\x00", "not a known field"),
    ],
)
def test_a_wrong_field_is_refused_by_name(send, body, field, says):
    assert says in invalid(send(body))[field]


def test_a_seed_may_be_any_text_that_utf_8_can_hold(ada):
    for seed in ("\0", " ", "🎲" * 64):
        game = ada.start(rows=2, cols=2, mines=3, seed=seed)
        assert ada.play(game, ("reveal", 0, 0))["result"]["seed"] == seed
    assert "seed" in invalid(ada.request("POST", "/v1/games", content='{"seed": "\\udc00"}'))


@pytest.mark.parametrize(
    ("query", "field", "says"),
    [
        ("custom", "difficulty", "beginner, intermediate, expert"),
        ("expert?limit=0", "limit", "1 to 50"),
        ("expert?limit=51", "limit", "1 to 50"),
        ("expert?limit=1&limit=2", "limit", "1 to 50"),
        ("expert?period=monthly", "period", "all, weekly, daily"),
        ("expert?on=2027-02-30", "on", "YYYY-MM-DD"),
        ("expert?on=20270101", "on", "YYYY-MM-DD"),
        ("expert?on=9999-12-31&period=weekly", "on", "9998"),
        ("expert/me?around=11", "around", "0 to 10"),
    ],
)
def test_a_wrong_parameter_is_refused_with_what_it_takes(ada, query, field, says):
    assert says in invalid(ada.request("GET", f"/v1/leaderboards/{query}"))[field]


@pytest.mark.parametrize("game_id", ["a" * 20, "a" * 5000, "%00", "%ff", "%ED%A0%80", "a,b", "é"])
def test_any_id_but_ones_own_is_not_found(ada, game_id):
    refused(ada.get(f"/v1/games/{game_id}"), 404, "not_found")
    refused(ada.get(f"/v1/games/{game_id}/replay"), 404, "not_found")


@pytest.mark.parametrize("headers", [JSON, {}], ids=["text", "base64"])
def test_a_body_may_hold_64_kib_counted_in_bytes(send, headers):
    refused(send(CLEAN.ljust(65_537), headers), 413, "too_large")
    refused(send('"' + "é" * 32_768 + '"', headers), 413, "too_large")
    expect(send(CLEAN.ljust(65_536), headers))


def test_a_batch_may_hold_100_moves(send):
    move = {"action": "flag", "row": 0, "col": 0}
    assert "1 to 100" in invalid(send(json.dumps({"version": 0, "moves": [move] * 101})))["moves"]
    assert expect(send(json.dumps({"version": 0, "moves": [move] * 100})))["applied"] == 100


@pytest.mark.parametrize(
    "body",
    [
        json.dumps({"version": 0, "moves": [{}] * 15_000}),
        json.dumps({"version": 0, "moves": [{"x": 0}] * 100}),
        json.dumps(dict.fromkeys(range(5000), 0)),
        json.dumps({"x" * 60_000: 0}),
        "[" * 65_000,
    ],
    ids=["moves", "errors", "fields", "long field", "nesting"],
)
def test_a_hostile_body_is_refused_in_bounded_memory_without_a_call(site, send, body):
    send("{}")
    tracemalloc.start()
    with site.tap.listening() as calls:
        reply = send(body)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (reply.status_code in (400, 422), calls) == (True, [])
    assert len(reply.content) < 8192
    assert peak < 8 << 20


@pytest.mark.parametrize(("side", "limit"), [(9, 5000), (41, 5043)])
def test_a_game_may_hold_5000_moves_or_three_a_cell(ada, side, limit):
    game = ada.start(layout=["*" + "." * (side - 1)] * side)
    game = ada.play(game, *[("flag", 1, 1)] * (limit - 1))
    # The first move would end the game, but a refusal that told so would give the mine away.
    problem = refused(ada.send(game, ("reveal", 0, 0), ("flag", 1, 1)), 409, "move_limit")
    assert str(limit) in problem["detail"]
    assert ada.play(game, ("flag", 1, 1))["moves_count"] == limit

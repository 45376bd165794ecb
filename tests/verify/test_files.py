import gzip
import json
import os
import random
import subprocess
import sys
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.randomness import commitment
from minesweeper.engine.rules import Size
from minesweeper_app.cli import app
from minesweeper_app.commands import replay_input
from minesweeper_app.replays import json_records
from minesweeper_app.replays.replay_file import read_replays
from tests.support.games.replays import replay_of, run_verify, verdicts


def one_click_win(seed):
    return replay_of(Game.seeded(Size(2, 2, 3), seed).play(Move(Action.REVEAL, 1, 1, 0), 0))


REPLAY = one_click_win("café")
LINE = json.dumps(REPLAY, ensure_ascii=False)
PRETTY = json.dumps(REPLAY, ensure_ascii=False, indent=2)
TWO = f"{LINE}\n{LINE}\n"
VERDICT = {
    "id": "g1",
    "ok": True,
    "status": "won",
    "board": ["##", "#3"],
    "bbbv": 1,
    "board_verified": True,
    "suspicions": [],
}
SAVED = {
    "JSON Lines": TWO.encode(),
    "a BOM": TWO.encode("utf-8-sig"),
    "CRLF": TWO.replace("\n", "\r\n").encode(),
    "CR": TWO.replace("\n", "\r").encode(),
    "blank lines": f"\n \n{LINE}\n\n\t\n{LINE}\n\n".encode(),
    "no separator": (LINE * 2).encode(),
    "pretty-printed": f"{PRETTY}\n{PRETTY}".encode(),
    "an array": f"[\n{PRETTY},\n{PRETTY}\n]".encode(),
    "an array with a last comma": f"[{LINE},{LINE},]".encode(),
    "two files joined": f"[{LINE}]".encode("utf-8-sig") * 2 + b"\x1a",
    "Windows' own encoding": TWO.encode("cp1252"),
    **{name: TWO.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_is_read_as_people_save_it(how):
    assert verdicts(SAVED[how]) == [VERDICT, VERDICT]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-32-be"])
@pytest.mark.parametrize("seed", ["plain", "é", "Größe €5", "naïve “quotes”", "ÿÿÿ"])
@pytest.mark.parametrize("copies", [1, 2, 60])
def test_a_seed_reads_rightly_in_each_encoding(encoding, seed, copies):
    line = json.dumps(one_click_win(seed), ensure_ascii=False) + "\n"
    assert verdicts((line * copies).encode(encoding)) == [VERDICT] * copies


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("layout", [{}, {"indent": 1}, {"indent": 4}, {"separators": (",", ":")}])
def test_text_in_any_script_is_read_as_it_was_written(encoding, layout):
    rng = random.Random(1)
    # Accented Latin, Cyrillic, Arabic, Chinese, Korean and emoji
    scripts = [
        (0xC0, 64),
        (0x410, 64),
        (0x627, 20),
        (0x4E00, 20_000),
        (0xAC00, 11_000),
        (0x1F600, 64),
    ]
    for first, count in scripts[:1] if encoding == "cp1252" else scripts:
        for length in (1, 4, 12, 24) * 2:
            name = "".join(chr(first + rng.randrange(count)) for _ in range(length))
            replay = one_click_win(name) | {"player": {"name": name}}
            data = json.dumps(replay, ensure_ascii=False, **layout).encode(encoding)
            [entry] = read_replays(data)
            assert entry.replay.seed == name


@pytest.mark.parametrize("start", [b"", b"\x34\0\0", b"*rmv\0\1", b"\x11MVF", b"\3\0", b"[0|12.5|"])
@pytest.mark.parametrize("size", [40, 41, 9000])
def test_a_binary_recording_that_is_damaged_is_refused_in_one_line(start, size):
    result = run_verify(start + random.Random(size).randbytes(size))
    assert result.exit_code == 2
    assert ["recording" in line for line in result.output.splitlines()] == [True]


def test_an_oversized_replay_is_refused_without_being_parsed_whole(monkeypatch):
    monkeypatch.setattr(json_records, "LONGEST_RECORD", 20_000)
    content = (TWO * 100 + LINE.replace('"moves": [', '"moves": [' + "{}," * 10**6)).encode()
    tracemalloc.start()
    result = run_verify(content, "--json")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 200)
    assert result.stderr == "standard input, line 201: a replay may hold 20,000 characters\n"
    assert peak < 10 * len(content)


def test_sloppy_values_read_as_clean_ones():
    sloppy = one_click_win("7") | {
        "seed": 7,
        "commitment": commitment("7").upper(),
        "format": "1",
        "rows": 2.0,
        "cols": "2",
        "status": " WON ",
        "mode": "Classic",
        "dealer": None,
        "client_timed": None,
        "moves": [{"action": "Reveal", "row": "1", "col": 1.0, "t_ms": -5}],
    }
    assert verdicts(sloppy) == [VERDICT]


def move(**fields):
    return {"moves": [{"action": "reveal", "row": 1, "col": 1} | fields]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rows": None}, "rows: is missing"),
        ({"rows": True}, "rows: should be a whole number, not true"),
        ({"rows": 2.5}, "rows: should be a whole number, not 2.5"),
        ({"rows": 10**9}, "rows: should be less than or equal to 100, not 1000000000"),
        ({"time_ms": float("nan")}, "time_ms: should be a whole number, not NaN"),
        ({"time_ms": -1}, "time_ms: should be greater than or equal to 0, not -1"),
        ({"status": "\x1b[2J"}, r"status: should be 'playing', 'won' or 'lost', not " + '"\\u001b'),
        ({"seed": "\ud800"}, "seed: should be valid Unicode text"),
        ({"mine_cells": []}, "mine_cells: should hold from 1 to 3 mines"),
        ({"mine_cells": [[0, 0], [0, 0]]}, "mine_cells[1]: (0, 0) is listed twice"),
        ({"mine_cells": [[0, 2]]}, "mine_cells[0]: (0, 2) is off the 2 by 2 board"),
        ({"mine_cells": [[0, 0, 0]]}, "mine_cells[0]: should be [row, col], not a list of 3"),
        ({"moves": "none"}, "moves: should be a valid list"),
        ({"moves": [7]}, "moves[0]: should be an object, not 7"),
        (move(row=-1), "moves[0]: (-1, 1) is off the 2 by 2 board"),
        (move(col=10**500), "moves[0]: (1, 1000"),
        (move(action="dig"), "moves[0].action: should be 'reveal', 'flag', 'unflag' or 'chord'"),
        (move(t_ms=10**30), "moves[0].t_ms: should be less than"),
        ({"moves": move()["moves"] * 5001}, "moves: this board takes at most 5000, not 5001"),
        ({"moves": move()["moves"] * 30_001}, "moves: should hold at most 30000, not a list of"),
        ({"format": 2, "moves": "packed"}, "format: 2 is unknown; a newer release"),
        ({"dealer": 99}, "dealer: 99 is unknown; a newer release"),
        ({"mode": "spiral"}, 'mode: "spiral" is unknown; a newer release'),
    ],
)
def test_a_bad_field_is_named_with_its_line(change, cause):
    result = run_verify(f"{LINE}\r\n\r\n{json.dumps(REPLAY | change)}\r\n", "--json")
    assert result.exit_code == 2
    assert result.stderr.startswith(f"standard input, line 3: {cause}")
    assert json.loads(result.stdout) == VERDICT


BROKEN = {
    "empty": (b"", "line 1: the file holds no replay"),
    "an empty array": (b"[ ]", "line 1: the file holds no replay"),
    "a web page": (b"\n<html>", "line 2: not JSON: expecting value at column 1"),
    "cut off": (f"{LINE}\n{LINE[:-1]}\n\n", "line 2: the file ends before this JSON does"),
    "cut off midway": (f"{LINE[:-1]}\n{LINE}", "in the record that starts on line 1"),
    "an unclosed array": (f"[{LINE}", "line 1: the file ends before this JSON does"),
    "a lost comma": (PRETTY.replace('"rows": 2,', '"rows": 2'), "line 9: not JSON: expecting ','"),
    "a bad item": (f"[\n{LINE},\n3]", "line 3: a replay is a JSON object, not 3"),
    "deep nesting": ("[" * 200_000, "line 1: the JSON is nested too deeply"),
    "a million digits": (LINE.replace('"rows": 2', '"rows": ' + "9" * 10**6), "rows: should be"),
    "a field twice": ('{"status": "lost", ' + LINE[1:], "'status' is given twice"),
    "a saved error": ('{"status": 404, "detail": "No game."}', 'not a replay: "No game."'),
    "compressed": (gzip.compress(LINE.encode(), mtime=0), "line 1: the file is compressed"),
}


@pytest.mark.parametrize("how", BROKEN)
def test_a_broken_file_is_refused_with_line_and_cause(how):
    content, message = BROKEN[how]
    result = run_verify(content)
    assert result.exit_code == 2
    assert message in result.stderr


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=5,
)


@settings(max_examples=150)
@given(st.sampled_from(sorted(REPLAY)), json_values)
def test_any_value_in_any_field_gives_a_verdict_or_a_cause(field, value):
    result = run_verify(REPLAY | {field: value})
    assert result.stdout[:6] in ("ok    ", "NOT OK") or ", line 1: " in result.stderr
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()


def test_a_missing_file_a_folder_and_an_endless_file_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(replay_input, "LARGEST_FILE_MIB", 1)
    (tmp_path / "big").write_bytes(b" " * (2 << 20))
    for name, cause in [("none", "No such file"), ("", "directory"), ("big", "larger than 1 MiB")]:
        result = CliRunner().invoke(app, ["verify", str(tmp_path / name)])
        assert result.exit_code == 2
        assert str(tmp_path / name) in result.stderr
        assert cause in result.stderr


def test_the_command_reads_a_file_and_prints_to_a_console_that_lacks_the_name(tmp_path):
    file = tmp_path / "replay.json"
    file.write_text(json.dumps(REPLAY | {"player": {"name": "雷"}}))
    command = [sys.executable, "-m", "minesweeper_app", "verify", str(file)]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, rb"ok      g1 by \u96f7")

"""Recordings become the games that they were, or are refused with the cause."""

import json
import random

import pytest
from typer.testing import CliRunner

from minesweeper.engine.replay import Replay, check
from minesweeper.service.imports import parsing
from minesweeper.service.imports.parsing import BadRecording
from minesweeper.service.imports.recordings import read_recording
from minesweeper_app.cli import app
from tests.support.games.recordings import LOSS, WIN, WRITERS, Play, both, evf, left, mvf, right
from tests.support.games.replays import run_verify

each_format = pytest.mark.parametrize("write", WRITERS)


def moves(data):
    return [tuple(move) for move in read_recording(data).game.moves]


@each_format
def test_a_win_and_a_loss(write):
    found, _, game = read_recording(write(Play()))
    assert (found, game.status, game.time_ms) == (write.__name__, "won", 1500)
    assert game.moves == [("reveal", 0, 3, 0), ("flag", 0, 0, 700), ("chord", 1, 1, 1500)]
    lost = read_recording(write(Play(LOSS, won=False))).game
    assert (lost.status, lost.time_ms) == ("lost", 900)


@each_format
def test_a_question_mark_is_no_flag(write):
    thrice = [*right(2, 0, 100), *right(2, 0, 200), *right(2, 0, 300)]
    play = Play([*left(0, 3, 0), *thrice, *left(2, 0, 400)], question_marks=True)
    assert [move[0] for move in moves(write(play))] == ["reveal", "flag", "unflag", "reveal"]
    with pytest.raises(BadRecording, match="unfinished"):
        read_recording(write(play._replace(question_marks=False)))


def test_chords_by_any_buttons_and_clicks_off_the_board():
    start = [*left(0, 3, 0), *left(9, 9, 50), *both(1, 1, 100), *right(0, 0, 700)]
    for kinds in (["mc", "mr"], ["rc", "lc", "lr", "rr"]):
        play = Play(start + [(kind, 1, 1, 900) for kind in kinds])
        assert [move[0] for move in moves(evf(play))] == ["reveal", "chord", "flag", "chord"]


def test_the_clock_starts_at_the_first_reveal():
    play = Play([*right(0, 0, 0), *left(0, 3, 4000), *both(1, 1, 5000)])
    assert [move[3] for move in moves(evf(play, time_ms=1000))] == [0, 0, 1000]


REFUSED = {
    "is not an AVF": b"\x89PNG\r\n\x1a\n" + bytes(100),
    "larger than 1 MiB": evf(Play()) + bytes(1 << 20),
    "cut short": evf(Play())[:-9],
    "unfinished": evf(Play(WIN[:4])),
    "says that the game was won, but by its clicks it is lost": evf(Play(LOSS)),
    "states a time of 1.000 s": evf(Play(), time_ms=1000),
    "states 9 3BV, but its board has 2": evf(Play(), stated_bbbv=9),
    "recursive": evf(Play(), mode=11),
    "2 to 100 cells a side": evf(Play()).replace(b"\x03\x04\x00\x02", b"\x01\x0c\x00\x02"),
    "more than the 5000 moves": evf(Play(left(0, 3, 0) * 5000 + WIN)),
    "not of Minesweeper Clone 0.97": mvf(Play()).replace(b"2005", b"2007"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause_and_leaves_no_file(cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadRecording, match=cause):
        read_recording(REFUSED[cause])
    assert list(tmp_path.iterdir()) == []


@each_format
def test_damage_gives_a_refusal_or_a_consistent_game(write):
    rng, whole, refusals = random.Random(1), write(Play()), 0
    for _ in range(25):
        at = rng.randrange(len(whole))
        patch = rng.choice([None, bytes([whole[at] ^ 1 << rng.randrange(8)]), b"\xff" * 3])
        try:
            game = read_recording(
                whole[:at] + (patch + whole[at + len(patch) :] if patch else b"")
            ).game
        except BadRecording:
            refusals += 1
            continue
        replay = Replay(game.setup.size, game.board.mines, game.moves, game.status, game.time_ms)
        assert game.finished
        assert check(replay).ok
        assert game.moves[-1].t_ms == game.time_ms
    assert 0 < refusals < 25


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("os.abort()", "damaged"), ("bytearray(1 << 30)", "damaged"), ("time.sleep(60)", "within")],
)
def test_a_parser_that_crashes_swells_or_hangs_is_survived(fault, cause, tmp_path, monkeypatch):
    script = tmp_path / "parser.py"
    source = parsing.SCRIPT.read_text()
    script.write_text(source.replace("video.parse()", f"import os, time; {fault}; video.parse()"))
    monkeypatch.setattr(parsing, "SCRIPT", script)
    if cause == "within":
        monkeypatch.setattr(parsing, "TIMEOUT_SECONDS", 0.5)
    with pytest.raises(BadRecording, match=cause):
        read_recording(evf(Play()))


@each_format
def test_verify_reads_a_recording(write):
    verdict = json.loads(run_verify(write(Play()), "--json").stdout)
    assert (verdict["ok"], verdict["status"], verdict["bbbv"]) == (True, "won", 2)


def test_the_commands_keep_a_recordings_text_as_text_and_name_a_cause(tmp_path):
    said = run_verify(evf(Play(program="元\x1b[2J\nok"))).stdout
    assert "imported from a recording by 元[2Jok" in said
    (tmp_path / "lost.txt").write_bytes(evf(Play(LOSS, won=False)))
    (tmp_path / "half.evf").write_bytes(evf(Play())[:-9])
    result = CliRunner().invoke(app, ["analyse", *map(str, sorted(tmp_path.iterdir()))])
    assert result.exit_code == 2
    assert "half.evf, the file begins as an EVF recording, but is cut short" in result.stderr
    assert "move 2, reveal row 1, column 1" in result.stdout

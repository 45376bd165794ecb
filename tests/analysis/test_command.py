import json

from typer.testing import CliRunner

from minesweeper_app.cli import app
from tests.support.api.client import expect
from tests.support.games.boards import game_on
from tests.support.games.replays import replay_of

LOST = replay_of(game_on(".*. ... ...", "reveal 0 0", "chord 0 0", "reveal 0 1"))


def run(*arguments, content=None):
    return CliRunner().invoke(app, ["analyse", *arguments], input=content, catch_exceptions=False)


def test_it_prints_the_verdict_a_summary_and_each_risky_move(tmp_path):
    file = tmp_path / "replay.json"
    file.write_text(json.dumps(LOST, indent=2, ensure_ascii=False), encoding="utf-16")
    done = run(str(file))
    assert done.exit_code == 0
    assert done.stdout.splitlines() == [
        "g1 by Zoë",
        "    A needless guess: 33%, while row 1, column 3 was certainly safe.",
        "      1. The board has one mine. It must be next to this 1, so every hidden cell "
        "elsewhere is safe. [Numbers: row 1, column 1. Safe: row 1, column 3; "
        "row 2, column 3; row 3, column 1; row 3, column 2; row 3, column 3.]",
        "    luck 67%, needless guesses 1, wasted clicks 1, clicks 3, ZiNi 3",
        "    reveals 2, flags 0, chords 1",
        "    move 3, reveal row 1, column 2: needless guess, risk 33%, lowest 0%",
    ]


def test_json_of_a_served_replay_is_the_servers_analysis(site, ada):
    path = f"/v1/games/{(game := site.lose(ada))['id']}"
    done = run("-", "--json", content=ada.get(f"{path}/replay").content)
    assert json.loads(done.stdout) == {"id": game["id"], **expect(ada.get(f"{path}/analysis"))}


def test_a_bad_replay_is_named_and_the_others_are_still_analysed():
    unfinished = LOST | {"id": "\x1b[2J", "moves": LOST["moves"][:1]}
    done = run("-", "--json", content="\n".join(map(json.dumps, [unfinished, LOST])))
    assert (done.exit_code, json.loads(done.stdout)["id"]) == (1, "g1")
    assert done.stderr == "\\x1b[2J by Zoë: its moves do not finish the game\n"

    done = run("-", "--json", content="\n".join(map(json.dumps, [LOST | {"rows": 1}, LOST])))
    assert (done.exit_code, json.loads(done.stdout)["id"]) == (2, "g1")
    assert "line 1: rows" in done.stderr


def test_a_missing_or_empty_file_is_unreadable(tmp_path):
    assert run(str(tmp_path / "none.json")).exit_code == 2
    assert "holds no replay" in run("-", content="").stderr

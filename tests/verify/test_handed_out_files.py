"""Every reply, export and download that holds replays."""

import json
import tracemalloc

import pytest
from typer.testing import CliRunner

from minesweeper.api.personal_data import export
from minesweeper.storage.games import games
from minesweeper_app.cli import app
from minesweeper_app.replays import json_records
from tests.support.api.client import expect
from tests.support.api.matches import act, duel, path
from tests.support.games.replays import run_verify


def run(command, *arguments, content=None):
    words = [command, *map(str, arguments)]
    return CliRunner().invoke(app, words, input=content, catch_exceptions=False)


def ids_read(*files, content=None):
    """Both commands must read the same replays, and find no fault."""
    done = [run(name, "--json", *files, content=content) for name in ("verify", "analyse")]
    assert [(it.exit_code, it.stderr) for it in done] == [(0, "")] * 2
    verified, analysed = ([json.loads(row)["id"] for row in it.stdout.splitlines()] for it in done)
    assert verified == analysed
    return verified


@pytest.fixture
def played(site, ada, bob):
    """The ids of Ada's replays, in the order of her export. She has games under way too."""
    won, lost = site.win(ada, 5000), site.lose(ada)
    ada.start()
    race = act(bob, duel(site, ada, bob), "leave")
    site.settle()
    duel(site, ada, bob)
    return [lost["id"], won["id"], f"{race['id']}-0"]


def test_a_race_is_read_whole_though_its_winner_did_not_clear_the_board(site, ada, bob):
    race = act(bob, duel(site, ada, bob), "leave")
    reply = ada.get(path(race, "replays")).content
    assert ids_read("-", content=reply) == [f"{race['id']}-0", f"{race['id']}-1"]
    assert "Stopped short of the end without a guess." in run("analyse", "-", content=reply).stdout
    first = json.loads(run("analyse", "-", "--json", content=reply).stdout.splitlines()[0])
    assert (first["verdict"], first["moves"][0]["kind"]) == ("playing", "first")


def test_the_pages_of_an_export_are_read_apart_or_joined(ada, played, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "PAGE_RECORDS", 2)
    files, query = [], {}
    while not files or query["cursor"]:
        reply = ada.get("/v1/me/export", **query)
        files.append(tmp_path / f"page{len(files)}.json")
        files[-1].write_bytes(reply.content)
        query = {"cursor": expect(reply)["cursor"]}
    assert ids_read(*files) == played
    assert ids_read("-", content=b"".join(file.read_bytes() for file in files)) == played
    alone = run("verify", files[0])
    assert (alone.exit_code, "no replay was found" in alone.stderr) == (2, True)


def test_what_an_operator_prints_is_read(ada, played, admin):
    assert ids_read("-", content=admin("export", ada.id)) == played
    assert ids_read("-", content=admin("game", played[1], "--json")) == [played[1]]


def test_an_export_may_be_longer_than_a_replay_may(site, ada, played, monkeypatch):
    whole = "".join(export.export_json(site.backend, ada.id))
    longest = max(len(json.dumps(it["replay"])) for it in json.loads(whole)["finished_games"])
    # Each limit puts the edges of the decoder's window in other places.
    for limit in range(longest + 1000, longest + 1020):
        assert limit < len(whole)
        monkeypatch.setattr(json_records, "LONGEST_RECORD", limit)
        assert run_verify(whole).stdout.endswith("3 ok, 0 not ok, 0 unreadable\n")


def test_an_export_that_is_cut_off_gives_the_replays_before_the_cut(site, ada, played):
    whole = "".join(export.export_json(site.backend, ada.id))
    result = run_verify(whole[: whole.index('"matches": [') + 40])
    assert result.stdout.endswith("2 ok, 0 not ok, 1 unreadable\n")
    assert "is it cut off?" in result.stderr


def test_a_forgery_is_found_inside_a_reply_and_around_a_true_replay(site, ada):
    true = expect(ada.get(f"/v1/games/{site.lose(ada)['id']}/replay"))
    false = true | {"status": "won"}
    for file in ({"replays": [true, false]}, false | {"replay": true}):
        assert run_verify(file).stdout.endswith("1 ok, 1 not ok, 0 unreadable\n")
    del false["mine_cells"]
    assert "mine_cells: is missing" in run_verify({"replays": [true, false]}).stderr


def test_one_missing_file_does_not_stop_the_others(site, ada, tmp_path):
    file = tmp_path / "game.json"
    file.write_bytes(ada.get(f"/v1/games/{site.lose(ada)['id']}/replay").content)
    result = run("verify", tmp_path / "none.json", file)
    assert (result.exit_code, "none.json: No such file" in result.stderr) == (2, True)
    assert f"by Ada in {file}\n" in result.stdout


def test_an_operators_export_holds_few_games_in_memory_at_once(site, ada, admin, monkeypatch):
    stored = games.load(site.backend.db, site.win(ada, 5000)["id"])
    listed = [(position, f"copy{position}") for position in range(400, 0, -1)]

    def list_games(db, player_id, game_list, before, limit):
        return [it for it in listed if it[0] < (before or 999)][:limit]

    sizes = []
    monkeypatch.setattr(games, "listed", list_games)
    monkeypatch.setattr(games, "load_many", lambda db, ids: dict.fromkeys(ids, stored))
    monkeypatch.setattr("typer.echo", lambda text, **_: sizes.append(len(text)))
    admin("find", "ada")
    tracemalloc.start()
    admin("export", ada.id)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < sum(sizes)

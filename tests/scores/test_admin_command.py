import json

import httpx
import pytest
from typer.testing import CliRunner

from minesweeper_app.cli import app
from tests.support.api.client import Guest, clearing, expect
from tests.support.local.server import eventually, local_server


def admin(*words, exit_code=0):
    result = CliRunner().invoke(app, ["admin", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.output


def test_an_operator_moderates_a_running_server_and_then_its_folder(tmp_path):
    data = ("--data", tmp_path / "data")
    with (
        local_server(data=tmp_path / "data", new_seed=lambda: "s") as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
    ):
        assert "No flagged win" in admin(*data, "flagged")
        bot = Guest(http, "[bold]Bot\u200b")
        game = bot.start(difficulty="intermediate")
        win = bot.play(game, *clearing(game, "s"))["id"]

        listed = eventually(lambda: admin("flagged", "--json", *data))
        assert json.loads(listed)["suspicions"] == ["too_fast"]
        assert admin(*data, "flagged").split()[-2:] == [bot.id, "[bold]Bot\\u200b"]
        replay = admin(*data, "replay", win)
        assert CliRunner().invoke(app, ["verify", "-"], input=replay).exit_code == 0

        def total():
            return expect(http.get("/v1/leaderboards/intermediate"))["total"]

        assert ("and ranked" in admin(*data, "approve", win), total()) == (True, 1)
        assert ("is banned" in admin("ban", *data, bot.id), total()) == (True, 0)
        assert ("not banned" in admin(*data, "unban", bot.id), total()) == (True, 1)
        admin(*data, "rotate-key")
        live = bot.start()["id"]
        assert "not a win" in admin(*data, "remove", live, exit_code=1)

    assert "unranked (too_fast, removed)" in admin(*data, "remove", win)
    assert "Finished games read: 1\nGames recorded anew: 0" in admin(*data, "rebuild")
    assert admin(*data, "approve", "nope", exit_code=1) == "Error: There is no game 'nope'.\n"
    assert "no player" in admin(*data, "ban", "a" * 20, exit_code=1)


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["--stage", "prod", "--data", "x", "flagged"], "only one"),
        (["flagged", "--stage"], "--stage"),
    ],
)
def test_the_target_must_be_clear(words, says):
    assert says in admin(*words, exit_code=2)


def test_a_folder_without_data_is_refused_and_not_made(tmp_path):
    assert "holds no data" in admin("--data", tmp_path / "typo", "flagged", exit_code=1)
    assert list(tmp_path.iterdir()) == []

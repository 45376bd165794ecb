import pytest
from typer.testing import CliRunner

from minesweeper_app.cli import app
from minesweeper_app.terminal.online.connection import api_url
from minesweeper_app.terminal.online.token_store import TokenStore


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--difficulty hard", "must be one of beginner, intermediate, expert, custom"),
        ("--mode easy", "must be one of classic, no_guess"),
        ("--rows 5", "a custom board needs --rows, --cols and --mines"),
        ("--difficulty expert --mines 5", "expert has its own size"),
        ("--rows 5 --cols 5 --mines 25", "--mines: must be from 1 to 24"),
        ("--rows 9 --cols 9 --mines 40 --mode no_guess", "--mines: must be from 1 to 19"),
        ("--seed " + "x" * 65, "--seed: must be 1 to 64 characters"),
        ("--seed \udcff", "--seed: must be valid text"),
        ("--daily", "--daily: needs --url"),
        ("--daily --mode classic", "each fix the board"),
        ("--match nonsense", "must be an invitation"),
        ("--name Ada", "--name: needs --url"),
        ("--url ftp://127.0.0.1", "is not an address like"),
        ("--url 127.0.0.1:99999", "is not an address like"),
        ("--difficulty EXPERT --mode No-Guess", "needs a terminal"),
    ],
)
def test_options_are_checked_before_the_screen_opens(options, message):
    result = CliRunner().invoke(app, ["play", *options.split()], catch_exceptions=False)
    assert result.exit_code == 2
    assert message in " ".join(result.stderr.replace("│", "").split())


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:8000", "http://localhost:8000"),
        (" HTTP://LocalHost:8000/v1/#top ", "http://localhost:8000"),
        ("api.example.com/stage/", "https://api.example.com/stage"),
    ],
)
def test_a_server_has_one_address_however_it_is_typed(typed, url):
    assert api_url(typed) == url


def test_each_server_has_its_own_guests_in_a_private_file(tmp_path):
    here, there = (TokenStore(f"http://127.0.0.1:{port}", tmp_path / "guests") for port in (1, 2))
    for token in ("old", "new", "old"):
        here.save(token)
    assert (here.refresh_tokens(), there.refresh_tokens()) == (["old", "new"], [])
    assert here.path.stat().st_mode & 0o777 == 0o600
    assert list(here.path.parent.iterdir()) == [here.path]

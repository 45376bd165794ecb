import os
import subprocess
import sys
from pathlib import Path

from minesweeper_app.web_files import BUNDLES, SOURCE
from tests.support.local.guest import Guest
from tests.support.local.server import eventually, server_process

PROJECT = Path(__file__).parents[2]


def uv(*arguments):
    command = [PROJECT / ".tools/bin/uv", "--quiet", *arguments]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr


def test_a_wheel_installed_outside_the_checkout_serves_the_game_without_cdk(tmp_path):
    venv = tmp_path / "venv"
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, PROJECT)
    [wheel] = tmp_path.glob("*.whl")
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "-c", PROJECT / "requirements/app.txt", wheel)

    installed = {path.name for path in venv.glob("lib/*/site-packages/*")}
    assert {"minesweeper", "minesweeper_functions", "minesweeper_app", "moto"} <= installed
    assert not {"aws_cdk", "cdk_nag", "constructs", "jsii", "infra", "tests"} & installed
    assert not list(venv.glob(f"lib/*/site-packages/minesweeper_app/{BUNDLES.name}"))

    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # No Node is on this path.
    environment["PATH"] = str(venv / "bin")
    command = [venv / "bin/minesweeper"]
    with server_process(command=command, cwd=tmp_path, env=environment) as server:
        guest = Guest(server.url)
        won = guest.move(guest.start(layout=["*..", "...", "..."]), "reveal", (2, 2))
        assert (won["status"], won["board"]) == ("won", ["#10", "110", "000"])
        every_cell = [divmod(n, 9) for n in range(81)]
        assert guest.move(guest.start(), "reveal", *every_cell)["status"] == "lost"
        assert eventually(guest.played) == 1

        assert "/v1/games" in guest.call("GET", "/openapi.json")["paths"]
        for path in ("/docs", "/docs/swagger-ui-bundle.js", "/docs/swagger-ui.css"):
            assert guest.http.get(path).status_code == 200, path
        assert guest.http.get("/").content == (SOURCE / "index.html").read_bytes()
        for file in filter(Path.is_file, SOURCE.rglob("*")):
            assert guest.http.get(f"/{file.relative_to(SOURCE)}").status_code == 200, file

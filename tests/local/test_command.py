import errno
import os
import random
import resource
import signal
import socket
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.folder import DataFolder
from minesweeper_app.local.gateway.listener import Listener, listen
from tests.support.local.guest import Guest
from tests.support.local.server import MINESWEEPER, eventually, server_process


def refusal(*flags):
    arguments = [*MINESWEEPER, "serve", "--port", "0", *flags]
    ended = subprocess.run(arguments, capture_output=True, text=True, timeout=200)
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_line_and_no_folder_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal("--port", str(port), "--data", tmp_path / "data")
    assert line == f"Error: port {port} is in use on 127.0.0.1: give --port another"
    assert list(tmp_path.iterdir()) == []


def test_a_folder_in_use_gets_one_line(tmp_path):
    with DataFolder(tmp_path).exclusive():
        assert f"{tmp_path} is in use" in refusal("--data", tmp_path)


def test_data_and_an_endpoint_together_get_one_line(tmp_path):
    assert "not both" in refusal("--data", tmp_path, "--endpoint-url", "http://127.0.0.1:1")


@pytest.mark.parametrize(("name", "message"), [("file", "is a file"), ("file/in", "not a dir")])
def test_a_file_in_place_of_the_folder_is_named(tmp_path, name, message):
    (tmp_path / "file").touch()
    with pytest.raises(LocalError, match=message), DataFolder(tmp_path / name).exclusive():
        pass


def test_the_file_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "minesweeper.journal").mkdir()
    with pytest.raises(LocalError, match=r"\.journal: is a dir"), DataFolder(tmp_path).exclusive():
        pass


def test_a_folder_in_the_home_of_nobody_known_is_named():
    with pytest.raises(LocalError, match="cannot find ~no-such-user/games"):
        DataFolder(Path("~no-such-user/games"))


def test_an_ipv6_address_on_a_machine_without_ipv6_is_named(monkeypatch):
    def unsupported(*arguments):
        raise OSError(errno.EAFNOSUPPORT, "Address family not supported")

    monkeypatch.setattr(Listener, "__init__", unsupported)
    with pytest.raises(LocalError, match="cannot listen on ::1, port 0: address family"):
        listen("::1", 0)


def test_it_runs_in_a_private_default_folder_whatever_the_users_aws_setup(tmp_path):
    broken = tmp_path / "aws-config"
    broken.write_text("not a configuration file")
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path / "\N{SNOWMAN}"),
        "PYTHONIOENCODING": "cp1252",
        "AWS_PROFILE": "absent",
        "AWS_CONFIG_FILE": str(broken),
        "AWS_SHARED_CREDENTIALS_FILE": str(broken),
        "AWS_USE_FIPS_ENDPOINT": "true",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    with server_process(default_folder=True, env=environment, umask=0) as server:
        guest = Guest(server.url)
        guest.call("POST", "/v1/games?hush")
        [database] = tmp_path.rglob("minesweeper.db")
        assert stat.S_IMODE(database.parent.stat().st_mode) == 0o700
        assert database.with_name("minesweeper.db-wal").exists()
        assert {stat.S_IMODE(file.stat().st_mode) for file in database.parent.iterdir()} == {0o600}
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() == 0
        *banner, first, second = server.output().splitlines()
    assert banner[2].endswith(str(database.parent).replace("\N{SNOWMAN}", r"\u2603"))
    assert (len(banner), first.split()[1::4], second.split()[1::4]) == (
        4,
        ["201", "/v1/players"],
        ["201", "/v1/games"],
    )


class Clicker:
    """Plays at random until the server dies, and remembers the last reply about each game."""

    def __init__(self, url, seed):
        self.guest = Guest(url)
        self.rng = random.Random(seed)
        self.acknowledged = {}
        self.replies = 0

    def play(self):
        try:
            while True:
                game = self.note(self.guest.start())
                while game["status"] == "playing":
                    action = self.rng.choice(["reveal", "flag", "unflag"])
                    cell = self.rng.randrange(9), self.rng.randrange(9)
                    game = self.note(self.guest.move(game, action, cell))
        except httpx.TransportError:
            pass

    def note(self, game):
        self.acknowledged[game["id"]] = game
        self.replies += 1
        return game

    def check(self, url):
        self.guest.http.base_url = url
        finished = 0
        for game in list(self.acknowledged.values()):
            found = self.acknowledged[game["id"]] = self.guest.resume(game)
            # The move that was under way may have landed without its reply.
            assert found["version"] - game["version"] in (0, 1)
            assert found["version"] > game["version"] or found["board"] == game["board"]
            finished += found["status"] != "playing"
        eventually(lambda: self.guest.played() == finished)
        return finished


def test_kill_9_in_mid_play_loses_no_move_token_or_finished_game(tmp_path):
    rng, clickers = random.Random(1), []

    def replies():
        return sum(clicker.replies for clicker in clickers)

    for _ in range(3):
        with server_process("--data", tmp_path) as server:
            clickers += [Clicker(server.url, seed) for seed in range(len(clickers), 4)]
            for clicker in clickers:
                clicker.check(server.url)
            enough = replies() + rng.randint(40, 90)
            with ThreadPoolExecutor(len(clickers)) as pool:
                playing = [pool.submit(clicker.play) for clicker in clickers]
                try:
                    eventually(lambda n=enough: replies() >= n)
                finally:
                    server.process.kill()
            for each in playing:
                each.result()
    with server_process("--data", tmp_path) as server:
        assert sum(clicker.check(server.url) for clicker in clickers) > 0
        session = clickers[0].guest.session
        assert Guest(server.url, session["refresh_token"]).session["player"] == session["player"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_full_disk_refuses_moves_shows_none_of_them_and_recovers_by_itself(tmp_path):
    folder = DataFolder(tmp_path)
    with server_process("--data", tmp_path) as server:
        guest = Guest(server.url)
        game = guest.start(rows=100, cols=100, mines=2000)

        def limit_files(size):
            limits = (size, resource.RLIM_INFINITY)
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)

        # Room for only a part of the next write.
        limit_files(folder.wal.stat().st_size + 100)
        move = {"version": 0, "row": 0, "col": 0}
        refused = guest.http.post(f"/v1/games/{game['id']}/reveal", json=move)
        assert (refused.status_code, "retry-after" in refused.headers) == (503, True)
        assert guest.resume(game) == game
        assert f"cannot use {folder.database}: disk I/O error. Is the disk full?" in server.output()

        limit_files(resource.RLIM_INFINITY)
        flagged = guest.move(game, "flag", (0, 0))
        assert "can be written again" in server.output()
        server.process.kill()
    with server_process("--data", tmp_path) as server:
        guest.http.base_url = server.url
        assert guest.resume(game)["board"] == flagged["board"]

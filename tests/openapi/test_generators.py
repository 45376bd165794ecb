"""What other people's tools make of our API's documents."""

import itertools
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from infra.paths import ROOT
from minesweeper.api.reference import asyncapi
from minesweeper.api.reference.openapi import document
from minesweeper.api.routes import ROUTES
from tests.support.api.client import clearing
from tests.support.api.site import EASY_SEEDS, ms
from tests.support.infra.tool_environment import install
from tests.support.local.server import local_server

HERE = Path(__file__).parent
MODULES = ROOT / "node_modules"
OFFLINE = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}


@pytest.fixture
def run(tmp_path):
    """Runs a command in a folder that holds openapi.json."""
    (tmp_path / "openapi.json").write_text(json.dumps(document()))

    def run(*command, **variables):
        environment = os.environ | OFFLINE | variables
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=240
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_redocly_finds_no_error_and_no_warning_nor_a_wrong_example(run, tmp_path):
    config = {"extends": ["recommended"], "rules": {"no-invalid-schema-examples": "error"}}
    (tmp_path / "redocly.yaml").write_text(json.dumps(config))
    report = run(MODULES / ".bin" / "redocly", "lint", "openapi.json", "--format", "json")
    assert json.loads(report)["problems"] == []


def test_redocly_finds_no_fault_in_the_sockets_document(run, tmp_path):
    (tmp_path / "asyncapi.json").write_text(json.dumps(asyncapi.document()))
    # We have no contact address, and AsyncAPI has no security scheme for a token in a message.
    config = {
        "extends": ["recommended"],
        "rules": {"info-contact": "off", "security-defined": "off"},
    }
    (tmp_path / "redocly.yaml").write_text(json.dumps(config))
    report = run(MODULES / ".bin" / "redocly", "lint", "asyncapi.json", "--format", "json")
    assert json.loads(report)["problems"] == []


def test_a_generated_python_client_plays_a_game_and_reads_a_leaderboard(run, tmp_path):
    python = install("generator")
    # Its hooks only format the code.
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    options = ("--meta", "none", "--config", "config.json", "--fail-on-warning")
    run(python, "-m", "openapi_python_client", "generate", "--path", "openapi.json", *options)
    made = {path.stem for path in tmp_path.glob("minesweeper_client/api/*/[a-z]*.py")}
    assert made == {route.name for route in ROUTES}

    seed, clock = EASY_SEEDS["classic"], itertools.count(ms("2027-01-01T12:00:00Z"), 1000)
    beginner = {"rows": 9, "cols": 9, "mines": 10, "mode": "classic"}
    cells = json.dumps([cell for _, *cell in clearing(beginner, seed)])
    with local_server(clock=lambda: next(clock), new_seed=lambda: seed) as server:
        seen = run(python, HERE / "play.py", server.url, cells, PYTHONPATH=str(tmp_path))
    assert json.loads(seen) == {
        "status": "won",
        "stale": ["version_conflict", 0],
        "leader": ["Ada", True],
        "year": 2027,
        "gateway": ["Sorry"] * 4,
    }


def test_a_typescript_sample_compiles_under_strict(run, tmp_path):
    (tmp_path / "node_modules").symlink_to(MODULES)
    shutil.copy(HERE / "sample.ts", tmp_path)
    run(MODULES / ".bin" / "openapi-typescript", "openapi.json", "-o", "minesweeper.d.ts")
    options = ("--strict", "--noEmit", "--module", "preserve", "--target", "es2022")
    run("node", MODULES / "typescript-7" / "bin" / "tsc", *options, "sample.ts")

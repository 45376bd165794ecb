import json
import shutil
import subprocess
from pathlib import Path

import pytest

from infra.functions import toolchain
from infra.functions.layer_build import SERVICES, build_layer
from infra.functions.toolchain import BuildError
from infra.paths import FUNCTIONS, LAYER_PACKAGE
from minesweeper.api.functions import ROUTE_FUNCTIONS
from minesweeper.api.routes import ALL_ROUTES
from minesweeper.api.streams.workers import WORKERS

pytestmark = pytest.mark.xdist_group("templates")
UNCHECKED_HASH = (1).to_bytes(4, "little")


@pytest.fixture(scope="module")
def layer():
    return build_layer()


def test_every_module_has_bytecode_that_is_trusted_whatever_the_file_times(layer):
    sources = list(layer.path.rglob("*.py"))
    assert layer.path / "python" / "minesweeper" / "__init__.py" in sources
    for source in sources:
        compiled = source.parent / "__pycache__" / f"{source.stem}.cpython-313.pyc"
        assert compiled.read_bytes()[4:8] == UNCHECKED_HASH


def test_the_layer_alone_is_enough_to_import_every_handler_and_make_its_clients(layer):
    rows = (*ALL_ROUTES, *ROUTE_FUNCTIONS, *WORKERS)
    modules = [f"minesweeper_functions.{handler.module}" for handler in rows]
    program = (
        f"import sys; sys.path[:0] = sys.argv[1:]; import json, boto3, {', '.join(modules)}\n"
        "names = boto3.Session().get_available_services()\n"
        "print(json.dumps([boto3.client(n).meta.service_model.service_name for n in names]))"
    )
    command = [layer.python, "-I", "-S", "-B", "-c", program, layer.path / "python", FUNCTIONS]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == sorted(SERVICES)


def test_the_digest_follows_the_source_and_nothing_else(layer, tmp_path):
    package = Path(shutil.copytree(LAYER_PACKAGE, tmp_path / "minesweeper"))
    built_at = (layer.path / "python").stat().st_mtime_ns
    (package / ".DS_Store").write_text("clutter")
    assert build_layer(package=package) == layer
    assert (layer.path / "python").stat().st_mtime_ns == built_at

    (package / "extra.py").write_text("ANSWER = 42\n")
    changed = build_layer(package=package)
    assert changed.digest != layer.digest
    assert (changed.path / "python" / "minesweeper" / "extra.py").exists()


def test_source_that_does_not_compile_fails_every_build_not_just_the_first(tmp_path):
    package = tmp_path / "minesweeper"
    package.mkdir()
    (package / "broken.py").write_text("def (:\n")
    for _ in range(2):
        with pytest.raises(BuildError, match=r"broken\.py"):
            build_layer(package=package)


def test_without_python_3_13_the_build_says_what_to_install(monkeypatch):
    monkeypatch.setattr(toolchain, "uv", lambda: Path(shutil.which("false")))
    with pytest.raises(BuildError, match=r"Python 3\.13 is needed .* Put python3\.13 on PATH"):
        toolchain.lambda_python()

"""Builds the Lambda layer's files, without Docker or CDK.

Each build is kept under the digest of its inputs, so an unchanged layer is neither built nor
uploaded twice.
"""

from __future__ import annotations

import hashlib
import platform
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import FileLock

from infra.functions.toolchain import LAMBDA_PYTHON, lambda_python, run, uv
from infra.paths import BUILD, LAYER_PACKAGE, LAYER_REQUIREMENTS

Machine = Literal["aarch64", "x86_64"]

CACHE = BUILD / "layer"
# botocore describes some 400 services, which would be most of the layer's bytes.
SERVICES = frozenset(
    {"apigatewaymanagementapi", "cognito-idp", "dynamodb", "secretsmanager"}
    # The guard's.
    | {"apigatewayv2", "cloudwatch", "sns"}
)
_KEEP_UNUSED_SECONDS = 24 * 3600


class BuiltLayer(NamedTuple):
    path: Path
    """Holds `python/`, as /opt does in Lambda."""
    python: Path
    digest: str


def host_machine() -> Machine:
    return "aarch64" if platform.machine().lower() in {"aarch64", "arm64"} else "x86_64"


def build_layer(machine: Machine | None = None, package: Path = LAYER_PACKAGE) -> BuiltLayer:
    """The layer for Lambda on `machine`, or by default one that this computer can run."""
    python = lambda_python()
    target = ["--python-platform", f"{machine}-manylinux_2_28"] if machine else []
    sources = {
        path.relative_to(package.parent): path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }

    def add_libraries(folder: Path) -> None:
        install = ["pip", "install", "--quiet", "--no-deps", "--only-binary", ":all:", *target]
        run(uv(), *install, "--python", str(python), "--target", folder, "-r", LAYER_REQUIREMENTS)
        _trim(folder)
        _compile(python, folder, within=folder)

    def add_everything(folder: Path) -> None:
        libraries = _cached(CACHE / libraries_digest, add_libraries)
        shutil.copytree(libraries / "python", folder, dirs_exist_ok=True)
        for name, content in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        _compile(python, folder / package.name, within=folder)

    build_script = Path(__file__).read_bytes()
    libraries_digest = _digest(
        machine, LAMBDA_PYTHON, LAYER_REQUIREMENTS.read_bytes(), build_script
    )
    digest = _digest(libraries_digest, [(name.as_posix(), text) for name, text in sources.items()])
    path = _cached(CACHE / digest, add_everything)
    _delete_unused_builds()
    return BuiltLayer(path, python, digest)


def _digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]


def _cached(path: Path, fill: Callable[[Path], None]) -> Path:
    """A build is renamed into place when complete, so an interrupted one is never used."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
                partial = Path(scratch, "layer")
                (partial / "python").mkdir(parents=True)
                fill(partial / "python")
                partial.rename(path)
        path.touch()
    return path


def _trim(folder: Path) -> None:
    for model in (folder / "botocore" / "data").iterdir():
        if model.is_dir() and model.name not in SERVICES:
            shutil.rmtree(model)
    # Scripts name the interpreter of the computer that built them.
    shutil.rmtree(folder / "bin", ignore_errors=True)
    (folder / ".lock").unlink(missing_ok=True)


def _compile(python: Path, folder: Path, within: Path) -> None:
    """Lambda cannot write bytecode to /opt, and zipping resets the times that would validate it."""
    options = ["-q", "-f", "-j", "0", "--invalidation-mode", "unchecked-hash"]
    run(python, "-I", "-m", "compileall", *options, "-s", within, "-p", "/opt/python", folder)


def _delete_unused_builds() -> None:
    for lock in CACHE.glob("*.lock"):
        build = lock.with_suffix("")
        if build.exists() and time.time() - build.stat().st_mtime > _KEEP_UNUSED_SECONDS:
            shutil.rmtree(build, ignore_errors=True)
            lock.unlink(missing_ok=True)

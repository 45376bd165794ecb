"""The programs that a build needs: uv, and the Python that Lambda runs."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

from infra.paths import ROOT

LAMBDA_PYTHON = "3.13"


class BuildError(Exception):
    """The message says what went wrong and what to do."""


def run(
    program: Path,
    *arguments: str | Path,
    environment: dict[str, str] | None = None,
    folder: Path | None = None,
) -> str:
    env = os.environ | (environment or {})
    done = subprocess.run(
        [program, *arguments], env=env, cwd=folder, capture_output=True, text=True
    )
    if done.returncode:
        raise BuildError(f"{program.name} failed: {(done.stderr or done.stdout).strip()}")
    return done.stdout.strip()


def uv() -> Path:
    found = shutil.which("uv", path=ROOT / ".tools" / "bin") or shutil.which("uv")
    if not found:
        raise BuildError("uv is missing: run `make install`.")
    return Path(found)


def lambda_python() -> Path:
    """Bytecode is tied to a minor version, so no other Python can compile the layer."""
    find = ("python", "find", "--no-project", "--system", LAMBDA_PYTHON)
    program = uv()
    try:
        # pyenv's shims refuse to run a version that is installed but not selected.
        return Path(run(program, *find, environment={"PYENV_VERSION": LAMBDA_PYTHON}))
    except BuildError:
        pass
    try:
        run(program, "python", "install", "--no-bin", LAMBDA_PYTHON)
        return Path(run(program, *find, "--managed-python"))
    except BuildError as error:
        raise BuildError(
            f"Python {LAMBDA_PYTHON} is needed to compile the Lambda layer. None is installed, and "
            f"uv could not fetch one. Put python{LAMBDA_PYTHON} on PATH and try again.\n{error}"
        ) from None

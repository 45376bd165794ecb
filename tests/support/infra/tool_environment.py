"""A virtual environment for a tool whose pins would clash with ours."""

import hashlib

from filelock import FileLock

from infra.functions.toolchain import lambda_python, run, uv
from infra.paths import BUILD, ROOT


def install(name):
    """The Python of an environment that holds requirements/<name>.txt."""
    requirements = ROOT / "requirements" / f"{name}.txt"
    home = BUILD / f"{name}-{hashlib.sha256(requirements.read_bytes()).hexdigest()[:12]}"
    python, done = home / "bin" / "python", home / "installed"
    BUILD.mkdir(exist_ok=True)
    with FileLock(BUILD / f"{name}.lock"):
        if not done.exists():
            run(uv(), "venv", "--quiet", "--clear", "--python", lambda_python(), home)
            run(uv(), "pip", "install", "--quiet", "--python", python, "-r", requirements)
            done.touch()
    return python

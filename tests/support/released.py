"""Single modules of release 1.1, to run beside today's. It needs a clone with history."""

import subprocess
from pathlib import Path
from types import ModuleType

RELEASE_1_1 = "ed374c1"


def released_module(name: str) -> ModuleType:
    """Such as `storage.scores.rank_tree`. What it imports is today's."""
    command = ["git", "show", f"{RELEASE_1_1}:shared/minesweeper/{name.replace('.', '/')}.py"]
    module = ModuleType(name)
    exec(subprocess.check_output(command, cwd=Path(__file__).parent), vars(module))
    return module

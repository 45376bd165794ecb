"""The AWS profile that the CDK CLI was given. It tells its app only the account and the region."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_OPTION = re.compile(r"\s--profile[= ](\S+)")


def cli_profile() -> str | None:
    """None leaves the choice to the environment, as the CLI does."""
    for command in _callers():
        if any(Path(word).name == "cdk" for word in command.split()):
            return match[1] if (match := _OPTION.search(command)) else None
    return None


def _callers() -> Iterator[str]:
    """The command lines of this process's parent and of its parent, as a shell may come between."""
    process = str(os.getppid())
    with suppress(OSError, subprocess.CalledProcessError):
        for _ in range(2):
            ps = ["ps", "-ww", "-o", "ppid=", "-o", "args=", "-p", process]
            line = subprocess.check_output(ps, text=True, errors="replace")
            process, _, command = line.strip().partition(" ")
            yield command

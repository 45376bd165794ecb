"""Parsing a recording in another process, which may crash or hang without harm to this one."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from minesweeper.engine.mouse import MouseEvent
from minesweeper.service.imports.formats import RecordingFormat

SCRIPT = Path(__file__).with_name("parser_process.py")
# Within the ten seconds of a Lambda function.
TIMEOUT_SECONDS = 7
# What Python needs in order to start. The function's credentials are left out.
_VARIABLES = ("LD_LIBRARY_PATH", "SYSTEMROOT")


class BadRecording(ValueError):
    """Its message completes "The file ..."."""


class Parsed(NamedTuple):
    """What a recording says. None of it has been checked."""

    program: str
    layout: list[str]
    mines: int
    mode: int
    bbbv: int
    won: bool
    time_ms: int
    events: list[MouseEvent]


def parse(found: RecordingFormat, data: bytes) -> Parsed:
    # Before it aborts, the library writes the reason to a file in its working directory.
    with TemporaryDirectory() as scratch:
        process, log = _run_parser(found, data, scratch), Path(scratch, "crash.log")
        cut_short = log.exists() and b"FileIsTooShort" in log.read_bytes()
    ready, _, output = process.stdout.partition(b"\n")
    if not ready:
        raise RuntimeError(f"The parser did not start: {process.stderr[-500:]!r}")
    if process.returncode:
        cause = "is cut short" if cut_short else "is damaged, or holds what we cannot read"
        raise BadRecording(f"begins as an {found.name} recording, but {cause}")
    fields = json.loads(output)
    return Parsed(**fields | {"events": [MouseEvent(*event) for event in fields["events"]]})


def _run_parser(
    found: RecordingFormat, data: bytes, folder: str
) -> subprocess.CompletedProcess[bytes]:
    library = find_spec("ms_toollib")
    if library is None or library.origin is None:
        raise ModuleNotFoundError("ms-toollib is not installed")
    try:
        return subprocess.run(
            [sys.executable, "-I", "-S", SCRIPT, Path(library.origin).parents[1], found],
            input=data,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            cwd=folder,
            env={name: os.environ[name] for name in _VARIABLES if name in os.environ},
        )
    except subprocess.TimeoutExpired:
        raise BadRecording(f"could not be read within {TIMEOUT_SECONDS} seconds") from None

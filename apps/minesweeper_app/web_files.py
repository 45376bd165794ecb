"""Where the web client's source and bundles are, and whether the bundles are of that source."""

from __future__ import annotations

import hashlib
from pathlib import Path

SOURCE = Path(__file__).with_name("web")
BUNDLES = Path(__file__).with_name("dist")
"""Where `make run` builds. Git and wheels leave it out."""

ASSETS = "assets"
"""The folder of a bundled site whose files are named by their content."""
STAMP = "source.stamp"
"""The file that holds the `source_stamp` from which a folder was built."""


def source_stamp(source: Path) -> str:
    """Changes when a file is written, added, renamed or removed."""
    found = {path: path.lstat() for path in sorted(source.rglob("[!.]*")) if path.is_file()}
    facts = [(str(path), stat.st_size, stat.st_mtime_ns) for path, stat in found.items()]
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def is_built_from(source: Path, bundles: Path) -> bool:
    try:
        return (bundles / STAMP).read_text(encoding="ascii") == source_stamp(source)
    except OSError:
        return False

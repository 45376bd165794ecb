"""`python -m benchmarks [NAME ...]`: measure each target beside its baseline, in Markdown."""

from __future__ import annotations

import importlib
import os
import platform
import sys

NAMES = (
    "units",
    "overlap",
    "handler",
    "engine",
    "no_guess",
    "local",
    "endpoint",
    "floods",
    "load",
    "web",
    "page",
    "clicks",
    "review",
    "analysis",
    "proofs",
    "matches",
    "pairing",
    "ladder",
    "pushes",
    "ranks",
    "spending",
)
VERDICTS = {True: "met", False: "MISSED", None: ""}


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in NAMES]:
        print(f"No benchmark named {unknown[0]}. Choose from: {' '.join(NAMES)}", file=sys.stderr)
        return 2
    os.environ.update(POWERTOOLS_LOG_LEVEL="WARNING", POWERTOOLS_METRICS_DISABLED="true")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in names or NAMES:
        print(f"\n## {name}\n\n| what | ours | baseline | result | target | |\n{'|---' * 6}|")
        for *cells, met in importlib.import_module(f"benchmarks.{name}").run():
            print(f"| {' | '.join([*cells, VERDICTS[met]])} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

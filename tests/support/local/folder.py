"""Looking into a data folder."""

import subprocess
import sys

from minesweeper_app.local.folder import DataFolder

# Closing a file drops this process's SQLite locks on it, so another process does the reading.
_SEARCH = """
import pathlib, sys
for file in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    content = file.read_bytes()
    if any(text.encode() in content for text in sys.argv[2:]):
        print(file.name)
"""


def files_holding(folder, *texts):
    command = [sys.executable, "-S", "-c", _SEARCH, folder, *texts]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def contents(folder):
    return {f.name: f.read_bytes() for f in folder.iterdir() if f.name != "minesweeper.lock"}


def rows(folder, table):
    """Opens it as a server does."""
    with DataFolder(folder).exclusive() as store:
        return store.select(table)

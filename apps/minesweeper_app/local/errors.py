"""How the local server fails."""

from __future__ import annotations

from pathlib import Path


class LocalError(Exception):
    """Something the user can fix. The message is one line that names the cause."""


class AwsError(Exception):
    """An error reply of an embedded AWS service."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status
        self.body = {"__type": code, "message": message}


def damaged(path: Path | None, how: str, remedy: str = "give --data another folder") -> LocalError:
    return LocalError(
        f"{path} is damaged: {how}. Nothing was changed; restore a backup, or {remedy}."
    )


def newer_format(path: Path | None, found: int, known: int) -> LocalError:
    return LocalError(
        f"{path} is in format {found}, and this release reads up to {known}: "
        "upgrade minesweeper. Nothing was changed."
    )


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()

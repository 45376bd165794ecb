"""How the local server fails."""

from __future__ import annotations


class LocalError(Exception):
    """Something the user can mend. The message is one line that names the cause."""


class AwsError(Exception):
    """An error reply of an embedded AWS service."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status
        self.body = {"__type": code, "message": message}


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()

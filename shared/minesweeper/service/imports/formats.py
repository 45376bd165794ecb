"""Telling a recording's format by its content, and the one setting that ms-toollib withholds."""

from __future__ import annotations

import re
import struct
from enum import StrEnum

# The setting for question marks, then the level and the date in brackets. It follows the mines.
_AVF_SUMMARY = re.compile(rb"([\x11\x7f]).\[[0-3]\|", re.DOTALL)
_AVF_LEVELS = range(3, 7)
_LAST_EVF_VERSION = 4
_MVF_QUESTION_MARKS = 96


class RecordingFormat(StrEnum):
    AVF = "avf"
    EVF = "evf"
    MVF = "mvf"
    RMV = "rmv"


def format_of(data: bytes) -> RecordingFormat | None:
    if data.startswith(b"*rmv"):
        return RecordingFormat.RMV
    if data.startswith(b"\x11M"):
        return RecordingFormat.MVF
    if len(data) < 8:
        return None
    # These two have no signature.
    if data[5] in _AVF_LEVELS and _AVF_SUMMARY.search(data):
        return RecordingFormat.AVF
    rows, cols, mines = struct.unpack_from(">BBH", data, 3 if data[0] >= 3 else 2)
    if data[0] <= _LAST_EVF_VERSION and not data[1] & 0b111 and 0 < mines < rows * cols:
        return RecordingFormat.EVF
    return None


def has_question_marks(found: RecordingFormat, data: bytes) -> bool:
    """For a file that has been parsed, and so is long enough."""
    if found is RecordingFormat.AVF:
        summary = _AVF_SUMMARY.search(data)
        return summary is not None and summary[1] == b"\x11"
    if found is RecordingFormat.EVF:
        return data[0] >= 3 and bool(data[2] & 0x80)
    if found is RecordingFormat.MVF:
        return bool(data[_MVF_QUESTION_MARKS])
    # It is the first property. The header has the sizes of the sections before those.
    header, sizes = (28, ">10x5H") if data[5] == 1 else (30, ">12x4H")
    at = header + sum(struct.unpack_from(sizes, data))
    return any(data[at : at + 1])

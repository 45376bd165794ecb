"""Importing the journal of release 1.0."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import zlib
from pathlib import Path

import filelock
import pytest

from minesweeper_app.local.admin import open_backend
from minesweeper_app.local.dynamo.store import Store
from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.folder import DataFolder
from minesweeper_app.local.journal import import_journal
from tests.support.local.folder import contents, rows

RELEASED = Path(__file__).parent / "fixtures/format-1"
ALL = {"a": 1, "b": 2, "c": 3}


def journal_of(*commits):
    """The first commit is its snapshot."""
    content, crc = b"minesweeper journal 1\n", 0
    for value in [{"snapshot": 1}, *([["things", [k], v] for k, v in c.items()] for c in commits)]:
        payload = json.dumps(value, separators=(",", ":")).encode()
        crc = zlib.crc32(payload, crc)
        content += b"%08x %s\n" % (crc, payload)
    return content


JOURNAL = journal_of({"a": 1}, {"b": 2}, {"c": 3})


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path)


@pytest.fixture
def read(folder):
    def read(content):
        folder.journal.write_bytes(content)
        import_journal(folder.journal, store := Store())
        return {name: value for (name, _), value in store.select("things").items()}

    return read


def things(path):
    return {name: value for (name, _), value in rows(path, "things").items()}


def test_a_journal_alone_is_imported_with_its_overwrites_and_deletions(folder):
    folder.journal.write_bytes(journal_of({"a": 1, "b": 2}, {"a": None}, {"b": 3}))
    assert things(folder.path) == {"b": 3}
    assert set(contents(folder.path)) == {"minesweeper.db", "minesweeper.txt"}
    assert things(folder.path) == {"b": 3}


def test_nothing_of_the_old_release_is_left_to_hold_a_players_data(tmp_path):
    data = shutil.copytree(RELEASED, tmp_path / "data")
    shutil.copy(data / "minesweeper.journal", data / "minesweeper.journal.new")
    (data / "minesweeper.admin").write_text("{}")
    assert len(rows(data, "_secret")) == 2
    assert set(contents(data)) == {"minesweeper.db", "minesweeper.txt"}
    assert {stat.S_IMODE(file.stat().st_mode) for file in data.iterdir()} == {0o600}
    assert "journal" not in (data / "minesweeper.txt").read_text()


def test_a_last_write_torn_at_any_byte_is_dropped(read):
    for size in range(JOURNAL.rindex(b"\n", 0, -1) + 1, len(JOURNAL) - 1):
        assert read(JOURNAL[:size]) == {"a": 1, "b": 2}


def test_a_last_write_that_lacks_only_its_newline_is_kept(read):
    assert read(JOURNAL.rstrip()) == ALL


def test_zeros_that_a_power_cut_left_at_the_end_are_dropped(read, caplog):
    assert read(JOURNAL + bytes(4096)) == ALL
    assert "unfinished last write" in caplog.text


def test_any_flipped_bit_is_refused(read):
    for at in range(len(JOURNAL)):
        for bit in range(8):
            content = bytearray(JOURNAL)
            content[at] ^= 1 << bit
            with pytest.raises(LocalError, match=r"is damaged|is in format"):
                read(content)


def test_a_journal_cut_short_within_its_snapshot_is_refused(read):
    for size in range(len(journal_of({"a": 1})) - 1):
        with pytest.raises(LocalError, match="is damaged"):
            read(JOURNAL[:size])


def assert_refused(folder, message):
    before = contents(folder.path)
    with pytest.raises(LocalError, match=message) as refusal, folder.exclusive():
        pass
    assert str(folder.path) in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert contents(folder.path) == before


def test_a_missing_line_is_noticed_and_the_advice_works(folder):
    lines = JOURNAL.splitlines(keepends=True)
    folder.journal.write_bytes(b"".join(lines[:3] + lines[4:]))
    assert_refused(folder, "line 4 .* only its first 3 lines")
    folder.journal.write_bytes(b"".join(lines[:3]))
    assert things(folder.path) == {"a": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "it is empty"), (b"minesweeper journal 2\n", "format 2.*upgrade")],
)
def test_an_empty_or_newer_journal_is_refused(folder, content, message):
    folder.journal.write_bytes(content)
    assert_refused(folder, message)


def test_an_import_that_does_not_read_back_whole_keeps_the_journal(folder, monkeypatch):
    put = Store.put
    monkeypatch.setattr(Store, "put", lambda s, t, key, v: key[0] == "b" or put(s, t, key, v))
    folder.journal.write_bytes(JOURNAL)
    assert_refused(folder, "did not read back whole")


@pytest.mark.parametrize("restored", [JOURNAL, journal_of({"z": 9})])
def test_a_journal_restored_beside_a_database_is_refused_and_both_are_kept(folder, restored):
    folder.journal.write_bytes(JOURNAL)
    assert things(folder.path) == ALL
    folder.journal.write_bytes(restored)
    assert_refused(folder, "holds both minesweeper.db and minesweeper.journal")
    folder.database.rename(folder.path / "set-aside.db")
    assert things(folder.path) == (ALL if restored == JOURNAL else {"z": 9})


def test_a_folder_that_the_old_release_is_serving_is_left_alone(tmp_path):
    folder = DataFolder(shutil.copytree(RELEASED, tmp_path / "data"))
    with filelock.FileLock(folder.path / "minesweeper.lock"):
        assert_refused(folder, "in use by another minesweeper")
        with pytest.raises(LocalError, match="earlier release"), open_backend(folder.path):
            pass
    assert contents(folder.path) == contents(RELEASED)


# Opens a copy of the folder again and again, each time in a child that is killed one step later.
KILLED_AT_EACH_STEP = """
import itertools, os, pathlib, shutil, signal, sys
from minesweeper_app.local.folder import DataFolder

def count(frame, event, function):
    names = ("execute", "__exit__", "fsync", "replace", "unlink", "close")
    if event == "c_call" and function.__name__ in names and next(steps) == last:
        os.kill(os.getpid(), signal.SIGKILL)

for last in itertools.count(0):
    copy = shutil.copytree(sys.argv[1], pathlib.Path(sys.argv[2], str(last)))
    if not os.fork():
        steps = itertools.count()
        sys.setprofile(count)
        with DataFolder(copy).exclusive():
            os._exit(0)
    if not (status := os.wait()[1]):
        break
    print(status)
"""


def test_kill_9_at_any_step_of_the_import_is_harmless(tmp_path):
    source, copies = tmp_path / "source", tmp_path / "copies"
    source.mkdir()
    (source / "minesweeper.journal").write_bytes(JOURNAL)
    shutil.copy(RELEASED / "minesweeper.txt", source)
    command = [sys.executable, "-c", KILLED_AT_EACH_STEP, source, copies]
    statuses = subprocess.run(command, capture_output=True, check=True, timeout=200).stdout.split()
    assert set(map(int, statuses)) == {signal.SIGKILL}
    states = set()
    for copy in copies.iterdir():
        folder = DataFolder(copy)
        states.add((folder.journal.exists(), folder.database.exists()))
        assert things(copy) == ALL
        assert set(contents(copy)) == {"minesweeper.db", "minesweeper.txt"}
    assert states == {(True, False), (True, True), (False, True)}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_an_import_under_sudo_leaves_the_files_to_the_journals_owner(folder):
    folder.journal.write_bytes(JOURNAL)
    os.chown(folder.journal, 1234, 5678)
    with folder.exclusive():
        for file in (folder.database, folder.wal, folder.path / "minesweeper.txt"):
            assert (file.stat().st_uid, file.stat().st_gid) == (1234, 5678)

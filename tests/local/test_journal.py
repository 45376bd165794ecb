import errno
import os
import random
import shutil
import stat
import subprocess
import sys
import time
from itertools import pairwise

import pytest

from minesweeper_app.local.dynamo import journal
from minesweeper_app.local.dynamo.journal import JournalledStore
from minesweeper_app.local.dynamo.store import Change
from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.folder import DataFolder, FolderInUse


def put(store, name, value):
    store.commit([Change("things", (name,), value)])


def things(store):
    return {name: value for (name,), value in store.shelves["things"].items()}


def read(path):
    store = JournalledStore(path)
    store.close()
    return things(store)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal"


@pytest.fixture
def store(path):
    store = JournalledStore(path)
    yield store
    store.close()


@pytest.fixture
def crashed(tmp_path):
    """The bytes of a journal with `a` in its snapshot, then a commit each for `b` and `c`."""
    source = tmp_path / "source"
    first = JournalledStore(source)
    put(first, "a", 1)
    first.close()
    second = JournalledStore(source)
    put(second, "b", 2)
    put(second, "c", 3)
    content = source.read_bytes()
    second.close()
    return content


def test_a_commit_is_synced_before_it_is_seen(store, path, monkeypatch):
    at_sync = []
    monkeypatch.setattr(os, "fsync", lambda _: at_sync.append((things(store), path.read_bytes())))
    put(store, "a", "saved")
    [(seen, written)] = at_sync
    assert seen == {}
    assert b"saved" in written


def test_a_last_write_torn_at_any_byte_is_dropped_and_the_journal_goes_on(path, crashed, tmp_path):
    last_line = crashed.rindex(b"\n", 0, -1) + 1
    for size in range(last_line, len(crashed) - 1):
        path.write_bytes(crashed[:size])
        store = JournalledStore(path)
        put(store, "d", 4)
        assert read(shutil.copyfile(path, tmp_path / "copy")) == {"a": 1, "b": 2, "d": 4}
        store.close()


def test_a_last_write_that_lacks_only_its_newline_is_kept(path, crashed, tmp_path):
    path.write_bytes(crashed.rstrip())
    store = JournalledStore(path)
    put(store, "d", 4)
    assert read(shutil.copyfile(path, tmp_path / "copy")) == {"a": 1, "b": 2, "c": 3, "d": 4}
    store.close()


def test_zeros_that_a_power_cut_left_at_the_end_are_dropped(path, crashed, caplog):
    path.write_bytes(crashed + bytes(4096))
    assert read(path) == {"a": 1, "b": 2, "c": 3}
    assert "unfinished last write" in caplog.text


def assert_refused(path, content, message):
    path.write_bytes(content)
    with pytest.raises(LocalError, match=message) as refusal:
        JournalledStore(path)
    assert str(path) in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert path.read_bytes() == content


def test_any_flipped_bit_is_refused_and_the_file_left_alone(path, crashed):
    for at in range(len(crashed)):
        for bit in range(8):
            content = bytearray(crashed)
            content[at] ^= 1 << bit
            assert_refused(path, content, "is damaged|is in format")


def test_a_journal_cut_short_within_its_snapshot_is_refused(path, crashed):
    for size in range(len(b"".join(crashed.splitlines(keepends=True)[:3])) - 1):
        assert_refused(path, crashed[:size], "is damaged")


def test_a_missing_line_is_noticed_and_the_advice_works(path, crashed):
    lines = crashed.splitlines(keepends=True)
    assert_refused(path, b"".join(lines[:3] + lines[4:]), "line 4 .* only its first 3 lines")
    path.write_bytes(b"".join(lines[:3]))
    assert read(path) == {"a": 1}


def test_a_newer_format_is_refused(path):
    assert_refused(path, b"minesweeper journal 2\nanything", "format 2.*upgrade")


def full_disk(*arguments):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_commit_that_cannot_be_synced_is_never_seen(store, path, tmp_path, monkeypatch, caplog):
    put(store, "a", 1)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full_disk)
        for _ in range(3):
            with pytest.raises(LocalError, match="no space left"):
                put(store, "a", "a value that is longer than the next one")
    assert things(store) == read(shutil.copyfile(path, tmp_path / "during")) == {"a": 1}
    assert caplog.text.count("no space left") == 1
    put(store, "b", 2)
    assert read(shutil.copyfile(path, tmp_path / "after")) == {"a": 1, "b": 2}


def test_a_compaction_that_fails_loses_nothing(store, path, monkeypatch, caplog):
    put(store, "a", 1)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full_disk)
        store.close()
    assert "Could not compact" in caplog.text
    assert list(path.parent.iterdir()) == [path]
    assert read(path) == {"a": 1}


def test_the_journal_stays_small_as_values_are_overwritten(path, monkeypatch):
    monkeypatch.setattr(journal, "COMPACT_AFTER_BYTES", 2000)
    store = JournalledStore(path)
    sizes = [0]
    while sum(a > b for a, b in pairwise(sizes)) < 3:
        put(store, "a", f"{len(sizes):100}")
        sizes.append(path.stat().st_size)
        assert len(sizes) < 5000, "it was not compacted three times"
    store.close()
    assert read(path) == {"a": f"{len(sizes) - 1:100}"}


def test_what_was_deleted_is_off_the_disk_after_a_clean_stop(store, path):
    put(store, "a", "Ada")
    put(store, "a", None)
    store.close()
    assert b"Ada" not in path.read_bytes()
    with pytest.raises(LocalError, match="stopping"):
        put(store, "b", 2)


WRITER = """
import itertools, pathlib, sys
from minesweeper_app.local.dynamo import journal
from minesweeper_app.local.dynamo.store import Change

journal.JournalledStore._next_compaction = lambda self, size: 0
store = journal.JournalledStore(pathlib.Path(sys.argv[1]))
for n in itertools.count(store.shelves["things"].get(("count",), 0) + 1):
    store.commit([Change("things", ("count",), n), Change("things", (str(n),), "x" * 200)])
    print(n, flush=True)
"""


def test_kill_9_during_endless_compaction_loses_no_acknowledged_commit(path):
    rng = random.Random(9)
    kills = during_compaction = 0
    while kills < 15 or during_compaction < 5:
        kills += 1
        assert kills < 200, "no kill came during a compaction"
        with subprocess.Popen(
            [sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE
        ) as child:
            acknowledged = [child.stdout.readline() for _ in range(rng.randint(1, 30))]
            time.sleep(rng.uniform(0, 0.005))
            child.kill()
            acknowledged += child.stdout.readlines()
        during_compaction += path.with_name("journal.new").exists()
        found = read(shutil.copyfile(path, path.with_name("copy")))
        count = found.pop("count")
        assert count - int(acknowledged[-1]) in (0, 1)
        assert set(found) == {str(n + 1) for n in range(count)}


def test_a_folder_serves_one_process_at_a_time(tmp_path):
    with DataFolder(tmp_path).store(), pytest.raises(FolderInUse), DataFolder(tmp_path).store():
        pass
    with DataFolder(tmp_path).store() as store:
        assert things(store) == {}


def test_a_lost_journal_is_not_taken_for_a_first_start(tmp_path):
    folder = DataFolder(tmp_path)
    with folder.store() as store:
        put(store, "a", 1)
    folder.journal.unlink()
    with pytest.raises(LocalError, match="journal is missing"), folder.store():
        pass
    assert not folder.journal.exists()


def test_a_journal_restored_with_loose_permissions_is_made_private(path, crashed):
    path.write_bytes(crashed)
    path.chmod(0o644)
    store = JournalledStore(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    store.close()


def test_a_second_writer_past_the_lock_is_refused_and_spoils_nothing(store, path):
    put(store, "a", 1)
    second = JournalledStore(path)
    put(second, "b", 2)
    for _ in range(2):
        with pytest.raises(LocalError, match="another program has changed it"):
            put(store, "c", 3)
    store.close()
    assert read(path) == {"a": 1, "b": 2}
    second.close()


def test_a_backup_put_back_under_a_running_store_is_left_whole(store, path):
    put(store, "a", 1)
    backup = path.read_bytes()
    put(store, "b", 2)
    path.write_bytes(backup)
    with pytest.raises(LocalError, match="another program has changed it"):
        put(store, "c", 3)
    store.close()
    assert path.read_bytes() == backup


def test_a_write_never_goes_to_a_journal_that_a_copy_has_replaced(store, path, tmp_path):
    shutil.copyfile(path, tmp_path / "copy").replace(path)
    with pytest.raises(LocalError, match="another program has changed it"):
        put(store, "a", 1)
    put(store, "a", 2)
    assert read(shutil.copyfile(path, tmp_path / "after")) == {"a": 2}


def test_a_deleted_journal_takes_no_writes_and_is_written_anew_at_a_clean_stop(path):
    first = JournalledStore(path)
    put(first, "a", 1)
    first.close()
    store = JournalledStore(path)
    path.unlink()
    with pytest.raises(LocalError, match="no such file"):
        put(store, "b", 2)
    store.close()
    assert read(path) == {"a": 1}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_compaction_under_sudo_leaves_the_journal_to_its_owner(path, crashed):
    path.write_bytes(crashed)
    os.chown(path, 1234, 5678)
    read(path)
    assert path.read_bytes() != crashed
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)

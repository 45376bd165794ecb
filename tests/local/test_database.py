"""The database file: what it survives, what it refuses, and what it forgets."""

import itertools
import random
import shutil
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from minesweeper.api.streams.workers import SWEEP
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.items import key, text
from minesweeper.storage.dynamo.schema import GAMES, SCORES
from minesweeper_app.local import upkeep
from minesweeper_app.local.dynamo import operations, store
from minesweeper_app.local.embedded import EmbeddedAws
from minesweeper_app.local.errors import LocalError
from minesweeper_app.local.folder import DataFolder, FolderInUse
from minesweeper_app.local.streams.outbox import Outbox
from tests.support.local.folder import contents, files_holding, rows
from tests.support.local.guest import SEED, Clock, Guest
from tests.support.local.server import eventually, local_server

THINGS = {(str(n), ""): f"thing {n:03} " + "x" * 200 for n in range(100)}


def put(database, name, value):
    with database.transaction():
        database.put("things", (name, ""), value)


@pytest.fixture
def folder(tmp_path):
    folder = DataFolder(tmp_path / "data")
    with folder.exclusive() as database:
        database.create_table("things")
        with database.transaction():
            for name, value in THINGS.items():
                database.put("things", name, value)
    return folder


def assert_refused(folder, message):
    before = contents(folder.path)
    with pytest.raises(LocalError, match=message) as refusal, folder.exclusive():
        pass
    assert str(folder.database) in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert contents(folder.path) == before


WRITER = """
import itertools, pathlib, sys
from minesweeper_app.local.folder import DataFolder

with DataFolder(pathlib.Path(sys.argv[1])).exclusive() as store:
    store.create_table("things")
    for n in itertools.count((store.get("things", ("count", "")) or 0) + 1):
        with store.transaction():
            store.put("things", ("count", ""), n)
            store.put("things", (str(n), ""), "x" * 200)
        print(n, flush=True)
        if n % 3 == 0:
            store.put("_meta", ("erased", ""), True)
            store.scrub()
"""


def test_kill_9_amid_commits_vacuums_and_checkpoints_loses_no_acknowledged_commit(tmp_path):
    rng, data = random.Random(9), tmp_path / "data"
    for kill in range(10):
        with subprocess.Popen(
            [sys.executable, "-c", WRITER, data], stdout=subprocess.PIPE
        ) as child:
            acknowledged = [child.stdout.readline() for _ in range(rng.randint(1, 30))]
            time.sleep(rng.uniform(0, 0.005))
            child.kill()
            acknowledged += child.stdout.readlines()
        found = rows(shutil.copytree(data, tmp_path / str(kill)), "things")
        count = found.pop(("count", ""))
        assert count - int(acknowledged[-1]) in (0, 1)
        assert set(found) == {(str(n + 1), "") for n in range(count)}


def test_each_commit_is_synced(folder):
    with folder.exclusive() as database:
        assert database.run("PRAGMA synchronous") == [(2,)]


def test_a_full_disk_is_named_once_and_changes_nothing(folder, caplog):
    with folder.exclusive() as database:
        database.run("PRAGMA max_page_count = 1")
        for _ in range(3):
            with pytest.raises(LocalError, match="disk is full"):
                put(database, "0", "x" * 100_000)
        assert database.select("things") == THINGS
        assert caplog.text.count("disk is full") == 1


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: b"", "is damaged: it is empty"),
        (lambda content: b"S", "is damaged"),
        (lambda content: content[:-4096], "is damaged"),
        (lambda content: content[:-100], "is damaged"),
        (lambda content: bytes(len(content)), "is damaged"),
        (lambda content: content[:-8192] + bytes(4096) + content[-4096:], "is damaged"),
        (lambda content: content.replace(b"thing 042", b"thing 043"), "fails its checksum"),
        (lambda content: content.replace(b"CREATE TABLE", b"CREATE \xffABLE"), "is damaged"),
        (lambda content: content[:68] + bytes(4) + content[72:], "not a minesweeper database"),
        (lambda content: content[:63] + b"\2" + content[64:], "format 2.*upgrade"),
    ],
)
def test_a_damaged_foreign_or_newer_database_is_refused_and_left_alone(folder, spoil, message):
    folder.database.write_bytes(spoil(folder.database.read_bytes()))
    assert_refused(folder, message)


def test_a_flipped_bit_is_refused_or_changes_no_value(folder):
    rng, sound, refused = random.Random(1), folder.database.read_bytes(), 0
    for _ in range(100):
        content = bytearray(sound)
        content[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
        folder.database.write_bytes(content)
        try:
            assert rows(folder.path, "things") == THINGS
        except LocalError:
            refused += 1
    assert refused > 20


def test_in_a_file_too_large_to_check_at_start_damage_is_named_when_it_is_read(
    folder, monkeypatch, caplog
):
    monkeypatch.setattr(store, "SMALL_BYTES", 0)
    folder.database.write_bytes(folder.database.read_bytes().replace(b"thing 042", b"thing 043"))
    with folder.exclusive() as database:
        assert database.get("things", ("41", "")) == THINGS["41", ""]
        with pytest.raises(LocalError, match="is damaged"):
            database.get("things", ("42", ""))
    assert "is damaged" in caplog.text


def test_a_lost_database_is_not_taken_for_a_first_start(folder):
    folder.database.unlink()
    assert_refused(folder, "db is missing")


def test_a_folder_serves_one_server_at_a_time(folder):
    with folder.exclusive(), pytest.raises(FolderInUse), folder.exclusive():
        pass


def test_a_database_restored_with_loose_permissions_is_made_private(folder):
    folder.database.chmod(0o644)
    with folder.exclusive():
        assert {stat.S_IMODE(file.stat().st_mode) for file in folder.path.iterdir()} == {0o600}


@pytest.mark.parametrize("name", ["minesweeper.db", "minesweeper.db-wal"])
@pytest.mark.parametrize("replaced", [False, True])
def test_no_write_goes_to_a_file_that_was_deleted_or_replaced(folder, tmp_path, name, replaced):
    with folder.exclusive() as database:
        copy = shutil.copyfile(folder.path / name, tmp_path / "copy")
        (folder.path / name).unlink()
        if replaced:
            copy.rename(folder.path / name)
        with pytest.raises(LocalError, match=f"{name} was deleted or replaced"):
            put(database, "a", 1)


def test_a_database_deleted_under_a_server_is_written_anew_at_a_clean_stop(folder):
    with folder.exclusive() as database:
        put(database, "last", 1)
        folder.database.unlink()
    assert rows(folder.path, "things") == THINGS | {("last", ""): 1}


def test_tables_and_indexes_that_the_schema_gains_are_added_and_filled(folder, monkeypatch):
    item = key("a", "b") | {"g": text("group"), "o": text("1")}
    with monkeypatch.context() as earlier, folder.exclusive() as database:
        earlier.setattr(operations, "TABLES", [replace(SCORES, index=None)])
        EmbeddedAws(database).backend().db.write(Write("Put", SCORES, item))
    with folder.exclusive() as database:
        db = EmbeddedAws(database).backend().db
        assert list(db.query(SCORES, "g = :g", {":g": text("group")}, on_index=True)) == [item]
        assert list(db.scan(GAMES)) == []


def test_no_page_or_expiry_reads_or_sorts_a_whole_table(monkeypatch):
    aws, statements = EmbeddedAws(), []
    db, run = aws.backend().db, aws.store.run
    for n in range(3):
        db.write(Write("Put", SCORES, key("a", str(n)) | {"g": text("a"), "o": text(str(n))}))
        db.write(Write("Put", GAMES, {"i": text(str(n)), "p": text("a"), "c": {"N": str(n)}}))
    monkeypatch.setattr(operations, "PAGE_ITEMS", 2)
    monkeypatch.setattr(aws.store, "run", lambda *sql: statements.append(sql) or run(*sql))
    for table, name in [(SCORES, "pk"), (SCORES, "g"), (GAMES, "p")]:
        for descending in (False, True):
            how = {"on_index": name != "pk", "descending": descending}
            assert len(list(db.query(table, f"{name} = :a", {":a": text("a")}, **how))) == 3
    aws.expire(0)
    assert len(statements) > 12
    for sql, parameters in statements:
        [(*_, plan)] = run(f"EXPLAIN QUERY PLAN {sql}", parameters)
        assert plan.startswith("SEARCH"), sql


def test_an_erased_players_bytes_leave_every_file_while_the_server_runs(tmp_path):
    clock = Clock()
    with local_server(clock=clock, new_seed=lambda: SEED, data=tmp_path) as server:
        stays, leaves = Guest(server.url, name="Memorable"), Guest(server.url, name="Forgettable")
        stays.win(clock)
        traces = ["Forgettable", leaves.win(clock)["id"], leaves.start()["id"]]
        eventually(lambda: len(stays.board()) == 2)
        assert all(files_holding(tmp_path, trace) for trace in traces)
        leaves.call("DELETE", "/v1/me")
        eventually(lambda: not files_holding(tmp_path, *traces), every=0.2)
        assert files_holding(tmp_path, "Memorable")


def erase_leaving_copies(database):
    """Rebalancing leaves copies of rows that `secure_delete` misses."""
    rng = random.Random(1)
    with database.transaction():
        for n in (rng.randrange(2000) for _ in range(10_000)):
            word = "stays" if n % 2 else "leaves"
            database.put("things", (f"{n} {word}", ""), word * rng.randrange(60))
        database.run("DELETE FROM things WHERE pk LIKE '% leaves'")
    Outbox(database).done(SWEEP, [])


@pytest.mark.parametrize("small", [True, False])
def test_copies_that_rebalancing_left_in_the_file_go_too(folder, monkeypatch, small):
    monkeypatch.setattr(store, "SMALL_BYTES", 1 << 30 if small else 0)
    with folder.exclusive() as database:
        erase_leaving_copies(database)
        assert bool(files_holding(folder.path, "leaves")) is not small
    assert files_holding(folder.path, "leaves") == []


@pytest.mark.parametrize("busy", [False, True])
def test_they_leave_a_large_file_once_nobody_plays_or_else_in_time(folder, monkeypatch, busy):
    monkeypatch.setattr(store, "SMALL_BYTES", 0)
    monkeypatch.setattr(upkeep, "ROUND_SECONDS", 0.01)
    monkeypatch.setattr(upkeep, "MOST_ROUNDS_UNSCRUBBED", 10**9)
    writes = itertools.count()
    if busy:
        monkeypatch.setattr(store.Store, "changes", property(lambda _: next(writes)))
    with folder.exclusive() as database, local_server(aws=EmbeddedAws(database)):
        erase_leaving_copies(database)
        if busy:
            enough = next(writes) + 50
            eventually(lambda: next(writes) > enough)
            assert files_holding(folder.path, "leaves")
            monkeypatch.setattr(upkeep, "MOST_ROUNDS_UNSCRUBBED", 3)
        eventually(lambda: not files_holding(folder.path, "leaves"), every=0.1)


def test_a_reader_that_holds_the_wal_delays_only_the_scrub(folder):
    with folder.exclusive() as database, closing(sqlite3.connect(folder.database)) as reader:
        put(database, "a", "Forgettable")
        reader.executescript("BEGIN; SELECT count(*) FROM things")
        put(database, "a", None)
        database.scrub()
        assert files_holding(folder.path, "Forgettable")
        reader.rollback()
        database.scrub()
        assert files_holding(folder.path, "Forgettable") == []

"""Players' reports. Those on one win or match, on a name or on a player's play make one case."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import (
    Format,
    Item,
    key,
    listing,
    number,
    read_number,
    read_text,
    texts,
)
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.moderation import authorship
from minesweeper.storage.moderation.queue import QueueKind, order_of
from minesweeper.storage.moderation.target_id import THE_PLAYER, TargetId

CASE = Format("case", 2)
REPORT = Format("report", 2)
CASE_PREFIX = "case#"
REPORT_PREFIX = "report#"
_REPORTS = "n"
_ANSWERED = "d"
_REPORTED_AT = "c"
_WIN_DOUBT = "b"
_NAME = "n"
_MATCH = "m"
# Each open report takes this share off what is left of the benefit of the doubt.
_REPORT_WEIGHT = 0.25


class ReportReason(StrEnum):
    CHEATING = "cheating"
    NAME = "name"


class Case(NamedTuple):
    player_id: str
    reason: ReportReason
    target: TargetId = THE_PLAYER
    reports: int = 0
    answered: int = 0
    """The first so many reports have had a ruling."""
    reported_at: int = 0
    win_doubt: float = 0

    @property
    def name(self) -> str:
        return f"{self.reason}#{self.target.key}"

    @property
    def open_reports(self) -> int:
        return self.reports - self.answered

    @property
    def doubt(self) -> float:
        return 1 - (1 - self.win_doubt) * (1 - _REPORT_WEIGHT) ** self.open_reports


class Report(NamedTuple):
    player_id: str
    at: int
    reason: ReportReason
    target: TargetId
    number: int
    """Its place in its case, from 1."""
    reporter_id: str
    """Empty once the reporter is erased, as is the note."""
    note: str
    name: str
    """The player's name at the time, or in the match."""
    match_id: str = ""
    """Where it was seen. A name has one case, whatever the match, so this is not its target."""

    @property
    def case(self) -> str:
        return f"{self.reason}#{self.target.key}"


def load_case(db: Database, player_id: str, reason: ReportReason, target: TargetId) -> Case:
    """A case with no reports, if there is none."""
    empty = Case(player_id, reason, target)
    item = db.get(PLAYERS, _case_key(player_id, empty.name))
    return _case_of(item) if item else empty


def load_cases(db: Database, names: Sequence[tuple[str, str]]) -> list[Case]:
    """By player id and case name, in no order."""
    return [_case_of(item) for item in db.get_many(PLAYERS, [_case_key(*name) for name in names])]


def cases_about(db: Database, player_id: str) -> list[Case]:
    return [_case_of(item) for item in db.with_prefix(PLAYERS, player_id, CASE_PREFIX, None)]


def about(db: Database, player_id: str, limit: int) -> list[Report]:
    """Newest first."""
    items = db.with_prefix(PLAYERS, player_id, REPORT_PREFIX, limit, descending=True)
    return list(map(_report_of, items))


def put_case(before: Case, after: Case) -> Write:
    """A case is in the queue while it has open reports."""
    item = {
        **CASE.attribute,
        **_case_key(after.player_id, after.name),
        _REPORTS: number(after.reports),
        _ANSWERED: number(after.answered),
        _REPORTED_AT: number(after.reported_at),
        _WIN_DOUBT: number(round(after.win_doubt * 1000)),
    }
    if after.open_reports:
        subject = f"{after.player_id}#{after.name}"
        item |= listing(QueueKind.REPORT.group, order_of(after.doubt, after.reported_at, subject))
    if not before.reports:
        return Write("Put", PLAYERS, item, "attribute_not_exists(pk)")
    values = {":n": number(before.reports), ":d": number(before.answered)}
    return Write("Put", PLAYERS, item, f"{_REPORTS} = :n AND {_ANSWERED} = :d", values)


def next_topic(db: Database, reporter_id: str, case: Case, first_topic: str) -> str | None:
    """The topic for their next report in a case. None while their last one awaits a ruling."""
    topic = first_topic
    while sort_key := authorship.written_on(db, reporter_id, case.player_id, topic):
        place = int(sort_key.rpartition("#")[2])
        if place > case.answered:
            return None
        topic = f"{first_topic}#{place}"
    return topic


def report_writes(report: Report, topic: str) -> list[Write]:
    sort_key = f"{REPORT_PREFIX}{report.at:013d}#{report.case}#{report.number:08d}"
    words = texts(
        {authorship.AUTHORS_WORDS: report.note, _NAME: report.name, _MATCH: report.match_id}
    )
    item = REPORT.attribute | key(report.player_id, sort_key) | words
    return authorship.authored_writes(item, report.reporter_id, topic)


def written_by(db: Database, reporter_id: str) -> list[Report]:
    items = authorship.written_by(db, reporter_id)
    return [_report_of(item) for item in items if item["sk"]["S"].startswith(REPORT_PREFIX)]


def _report_of(item: Item) -> Report:
    _, at, reason, target, place = REPORT.check(item)["sk"]["S"].split("#")
    return Report(
        item["pk"]["S"],
        int(at),
        ReportReason(reason),
        TargetId.parse(target),
        int(place),
        read_text(item, authorship.AUTHOR),
        read_text(item, authorship.AUTHORS_WORDS),
        read_text(item, _NAME),
        read_text(item, _MATCH),
    )


def _case_of(item: Item) -> Case:
    _, reason, target = CASE.check(item)["sk"]["S"].split("#")
    return Case(
        item["pk"]["S"],
        ReportReason(reason),
        TargetId.parse(target),
        read_number(item, _REPORTS),
        read_number(item, _ANSWERED),
        read_number(item, _REPORTED_AT),
        read_number(item, _WIN_DOUBT) / 1000,
    )


def _case_key(player_id: str, name: str) -> Item:
    return key(player_id, CASE_PREFIX + name)

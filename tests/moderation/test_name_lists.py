"""`admin refused-names`, with lists as people type and save them."""

import pytest

from minesweeper_app.name_lists import as_line, read_names
from minesweeper_app.text_files import Unreadable
from tests.support.api.client import expect, invalid

NAMES = ["The Admin", "*böse*", "*a$$*"]
CLEAN = "The Admin\n*böse*\n*a$$*\n"
TABLE = 'Name,Reason\nThe Admin,impersonation\n*böse*,"rude, very\nrude"\n*a$$*,\n'
SAVED = {
    "clean": CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank lines and padding": "\n  The Admin \n\n\t*böse*\n*a$$*\u00a0",
    "comments": '# --- staff, "all ---\nThe Admin  # fake, rude\n// x\n*böse*\t#rude\n"*a$$*" # x',
    "comments in a spreadsheet": '"# staff, all"\n"The Admin # a, b"\n*böse*\n*a$$*',
    "quotes": "\"The Admin\"\n“*böse*”\n'*a$$*'",
    "empty columns": ",The Admin,,\n,,,\n,*böse*,,\n,*a$$*,,",
    "a header": f"Refused names\n{CLEAN}",
    "CSV": TABLE,
    "semicolons": "sep=;\nname;reason\nThe Admin;fake, rude\n*böse*;\n*a$$*;x",
    "tabs": "No\tAdded\tPattern\n1\t1,5\tThe Admin\n2\t\t*böse*\n3\t\t*a$$*",
    "two files joined": "name\nThe Admin\n\ufeffname\n*böse*\n*a$$*\n\x1a",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("how", SAVED)
def test_a_list_is_read_as_its_author_meant(how, encoding):
    assert [entry.text for entry in read_names(SAVED[how].encode(encoding)).entries] == NAMES


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("x\nowner, staff, support", "line 2: it holds 3 values"),
        ("name, staff, support", "line 1: it holds 3 values"),
        ("admin\timpersonation", "line 1: it holds 2 values"),
        ("name\nadmin,impersonation", "line 2: it has more values than the header"),
        ("name,reason\n,rude", "line 2: it has nothing under 'name'"),
        ("name,word\na,b", "line 1: more than one column"),
        ("Our list\n\nname\nadmin", "line 3: this looks like a header"),
        ('x\n"admin\nstaff', "line 2: its quotes do not pair up"),
        ('admin"', "stray quote"),
        *((f"admin{note}", "a name and a note") for note in ("   fake", " - fake", ": x", " (x)")),
        ("```text\nadmin\n```", "line 1: .* Markdown"),
        ("- admin", "bullet"),
        ("* admin", "bullet"),
        ("1. admin", "bullet"),
        ("Player #1", "may start a comment"),
        ("x\n#NAME?", "line 2: '#NAME.' is a spreadsheet's error"),
        ('[\n"admin"\n]', "line 1: .* looks like JSON"),
        ("x\nBöse".encode("cp1252"), "line 2: .* 'Böse' is only a guess. .* --encoding cp1252"),
        ("админ".encode("cp1251"), "line 1: the file is not UTF-8"),
        ("Böse\nZoë".encode()[:-1], "line 2: .* has a damaged letter"),
        (b"PK\x03\x04" + bytes(range(32)) * 9, "not text"),
    ],
)
def test_a_doubtful_line_is_named_with_its_cause(content, says):
    with pytest.raises(Unreadable, match=says):
        read_names(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize("pattern", ["name", "#1", "*a #b*", "* ass", "\\x", '"x"', "//", "a"])
def test_what_is_listed_can_be_read_back(pattern):
    assert [entry.text for entry in read_names(as_line(pattern).encode()).entries] == [pattern]


def test_an_operator_edits_the_list(site, admin, tmp_path):
    file = tmp_path / "names.csv"
    file.write_bytes(TABLE.encode("cp1252"))
    assert admin("refused-names", "list") == ""
    added = admin("refused-names", "add", "Staff", "--file", file, "--encoding", "cp1252")
    assert ("Added 4" in added, "'Name, Reason', was taken as a header" in added) == (True, True)
    assert admin("refused-names", "list").split() == ["*a$$*", "*bose*", "staff", "theadmin"]
    assert list(invalid(site.http.post("/v1/players", json={"name": "sehr BÖSE"}))) == ["name"]
    expect(site.http.post("/v1/players", json={"name": "Maria"}), 201)
    assert "Removed 1" in admin("refused-names", "remove", "--file", "-", typed="STAFF")


def test_a_list_with_one_bad_line_adds_nothing(admin, tmp_path):
    file = tmp_path / "names.txt"
    for data, says in [
        (b'fine\n"owner, staff"', "line 2: 'owner, staff' looks like several names"),
        (b"fine\n**", "line 2: '**' holds no part of a name"),
        (b"a\n" * 2**19 + b"a", "larger than 1 MiB"),
    ]:
        file.write_bytes(data)
        assert says in admin("refused-names", "add", "--file", file, exit_code=2)
    assert "several names" in admin("refused-names", "add", "owner,", "staff", exit_code=1)
    unknown = ("--file", "-", "--encoding", "ansii")
    assert "no such encoding" in admin("refused-names", "add", *unknown, typed="x", exit_code=2)
    assert admin("refused-names", "list") == ""


def test_an_operator_sees_what_an_entry_would_match_before_adding_it(site, admin):
    for name in ("Cassie", "Cassie", "Bass Jo", "Ada"):
        site.guest(name)
    assert admin("refused-names", "preview", "*ASS*", "* ass *").splitlines() == [
        "* ass *  matches 0",
        "*ass*  matches 3  Bass Jo, Cassie",
    ]
    assert admin("refused-names", "list") == ""
    admin("refused-names", "add", "admin")
    assert admin("refused-names", "preview", "--name", "ađmin", "--name", "Jo").splitlines() == [
        "ađmin: refused by admin",
        "Jo: allowed",
    ]

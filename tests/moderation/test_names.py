import json
import subprocess
import sys

import pytest
import regex

from minesweeper.service.errors import Invalid
from minesweeper.service.players import refused_names
from minesweeper.service.players.names import clean_name
from tests.support.api.client import expect, invalid

FAMILY = "👨‍👩‍👧‍👦"
LONGEST_EMOJI = "👩🏽‍❤️‍💋‍👨🏿"


def named(site, name):
    return site.http.post("/v1/players", content=json.dumps({"name": name}))


def test_no_character_that_shows_nothing_is_a_name_by_itself():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    unseen = regex.findall(r"[\p{Default_Ignorable_Code_Point}\p{Z}\p{Cf}\u2800]", everything)
    assert "\u2065" in unseen
    for character in unseen:
        with pytest.raises(ValueError, match="must"):
            clean_name(f"{character} {character}")


@pytest.mark.parametrize("character", ["x", "🇧🇷", FAMILY, LONGEST_EMOJI, "कि", "กี่"], ids=ascii)
def test_length_counts_what_a_reader_sees(site, character):
    assert expect(named(site, character * 24), 201)["player"]["name"] == character * 24
    assert invalid(named(site, character * 25)) == {"name": "must be 1 to 24 characters"}


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("x" + "\u0301" * 24, "marks"),
        (("x" + "\u0301" * 20) * 24, "840 bytes"),
        ("x" + "\u0301" * 9000, "1 to 24"),
    ],
    ids=["one character", "bytes", "huge"],
)
def test_marks_cannot_make_a_name_of_any_size(site, name, says):
    assert says in invalid(named(site, name))["name"]
    expect(named(site, "x" + "\u0301" * 23), 201)


@pytest.mark.parametrize("function", ["games.moves", "matches.match_moves"])
def test_a_move_does_not_load_unicodes_tables(function):
    loaded = "bool({'regex', 'disarm'} & set(sys.modules))"
    program = f"import sys, minesweeper_functions.{function}; sys.exit({loaded})"
    assert subprocess.run([sys.executable, "-c", program], env={}).returncode == 0


def test_a_refused_name_is_refused_whatever_its_case_and_spacing(site, ada):
    expect(named(site, "Admin"), 201)
    refused_names.change(site.backend, add=["The Admin", "*badword*", "staff *", "???"])
    for name in [
        *("theadmin", "THE  ADMIN", "t.h.e-a d m i n", "the\u200badmin", "thé\u3164ädmin"),
        *("\uff54he admin", "my Bad Word 7", "Staff", "staff-Jo", "? ? ?"),
    ]:
        assert invalid(named(site, name)) == {"name": "is not allowed on this server"}, name
        assert list(invalid(ada.request("PATCH", "/v1/me", json={"name": name}))) == ["name"]
    for name in ("The Admiral", "Not the admin", "Falstaff", "Ada"):
        expect(named(site, name), 201)
    refused_names.change(site.backend, remove=["THEADMIN"])
    expect(named(site, "The Admin"), 201)


@pytest.mark.parametrize(
    ("names", "says"),
    [
        (["*"], "no part"),
        (["fine", " "], "no part"),
        (["x" * 65], "64 characters"),
        ([f"{number:064d}" for number in range(1009)], "64 KiB"),
    ],
    ids=["all", "blank", "long", "many"],
)
def test_a_list_that_cannot_be_kept_changes_nothing(site, names, says):
    with pytest.raises(Invalid, match=says):
        refused_names.change(site.backend, add=names)
    assert refused_names.listed(site.backend) == []

# ruff: noqa: RUF001
import pytest

from minesweeper.service.players.name_patterns import Patterns, pattern_of

# An entry, names that it refuses, and names that it allows.
CASES = [
    ("*a$$*", ["a$$", "big A$$ Jo", "bada$$es", "a $ $"], ["Maria", "Ashton", "a$", "Ass"]),
    ("*sh!t*", ["Sh!t", "bullSH!Ts"], ["Ashton", "sht", "Josh Taylor", "Josh! Tom"]),
    ("*.com*", ["spam.com", "x.COM now"], ["Malcom", "Com"]),
    ("*f.u*", ["F.U.", "f u"], ["Fun", "Jeff Up"]),
    ("c++", ["C++", "c + +"], ["C", "C+"]),
    ("[mod]*", ["[MOD] Jo"], ["Modesty", "m"]),
    ("*^-]\\*", ["a^-]\\b", "^ - ] \\"], ["a", "^"]),
    ("*🖕*", ["Jo 🖕🏽"], ["Jo", "👍"]),
    (
        "admin",
        [
            *("аdmin", "ᴀᴅᴍɪɴ", "ađmin", "Admin 🛡️", "ΑDΜΙΝ", "АDМIN", "🅰🅳🅼🅸🅽", "𝐚𝐝𝐦𝐢𝐧"),
            *(
                "ADMlN",
                "ɑdmın",
                "Ⓐⓓⓜⓘⓝ",
                "а d m і n",
                "[Admin]",
                "Admin™",
                "ad\u200bmin",
                "a.d.m.i.n",
            ),
        ],
        ["Admiral", "Badminton", "Admin Jo", "админ", "Ådne"],
    ),
    ("Acme™", ["Acme™", "AcmeTM"], ["Acme"]),
    ("*admin*", ["xX_аdmіn_Xx", "The ᴀᴅᴍɪɴs", "the 🅐🅓🅜🅘🅝"], ["Brad Minton", "Vlad-Mina"]),
    ("moderator", ["m0derator", "MОDЕRАTОR"], ["Moderato"]),
    ("*official*", ["OfficiaI Jo", "officia1s"], ["Officia"]),
    (
        "*anal*",
        ["anal", "xanalx", "a n a l", "my a.n.a.l 7"],
        ["Ana Lopez", "Diana Lee", "Ana-Lucía", "ana_lopez", "Ana L.", "Diana1990", "ANAIS"],
    ),
    ("*bad word*", ["my badword", "Bad-Word", "xbad wordx"], ["bad", "Sinbad Wor"]),
    ("* ass *", ["ass", "big ass 7", "a s s"], ["Cassie", "Bass", "Assam"]),
    ("staff *", ["Staff", "staff-Jo", "★ Staff Jo"], ["Stafford", "Jo Staff"]),
    ("*bot", ["Robot", "my bot!"], ["Bottle", "Bob Ot"]),
    ("the_admin", ["The Admin", "theadmin"], ["admin"]),
    ("Łukasz", ["lukasz", "ŁUKASZ"], ["Lukas"]),
    # Whole words of another script are not read as Latin, unless the whole name looks the same.
    ("*hoe*", ["НОЕ", "shоes"], ["Красное", "Ночное небо"]),
    ("*cop*", ["Сор"], ["Сорока", "Профессор X"]),
    ("*porn*", ["pоrn"], ["Þórný"]),
    ("*sex*", ["ѕех"], ["Алексей", "Σέξτος", "محمد", "李明", "さくら", "שרה"]),
    ("*админ*", ["АДМИН", "Aдмин 1", "суперaдмин"], ["admin", "Вадим"]),
    ("*нос*", ["Носов"], ["Hockey", "hoc"]),
    ("*管理员*", ["我是管理员啊"], ["管理"]),
    ("*!" * 31 + "x", [], ["!" * 24, "‼" * 24 + "xy"]),
]


@pytest.mark.parametrize(("entry", "refused", "allowed"), CASES, ids=[it[0] for it in CASES])
def test_an_entry_refuses_what_it_says_and_nothing_else(entry, refused, allowed):
    patterns = Patterns([pattern_of(entry)])
    assert [name for name in [*refused, *allowed] if patterns.matching(name)] == refused

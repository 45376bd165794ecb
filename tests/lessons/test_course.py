"""Each lesson's position teaches what its text says, by a count of layouts that uses no solver."""

import json
import re
from itertools import combinations, product

import pytest

from minesweeper_app.lessons.course import COURSE, Task
from minesweeper_app.lessons.recording import MODULE, module_text

RECORDED = [
    json.loads(line.rstrip(",")) for line in MODULE.read_text().splitlines() if line[:1] == "{"
]
EXERCISES = {
    f"{lesson.id} {number}": exercise
    for lesson in COURSE
    for number, exercise in enumerate(lesson.exercises, 1)
}
RECORDINGS = dict(zip(EXERCISES, (e for one in RECORDED for e in one["exercises"]), strict=False))

# The marked numbers as they show, the mines that each lacks, and the fewest of them that settle
# anything at once. "total" is where they settle nothing without the total of mines.
CLAIMS = {
    "numbers 1": ("1", "0", 1),
    "numbers 2": ("2", "0", 1),
    "flags 1": ("1", "1", 1),
    "flags 2": ("3", "3", 1),
    "flags 3": ("11", "11", 1),
    "chords 1": ("1", "0", 1),
    "chords 2": ("11", "11", 1),
    "1-1 1": ("11", "11", 2),
    "1-1 2": ("11", "11", 2),
    "1-2 1": ("12", "12", 2),
    "1-2 2": ("21", "21", 2),
    "1-2-1 1": ("121", "121", 2),
    "1-2-2-1 1": ("1221", "1221", 2),
    "reduction 1": ("22", "11", 2),
    "reduction 2": ("23", "12", 2),
    "total 1": ("1", "1", "total"),
    "total 2": ("11", "11", "total"),
    "guessing 1": ("1", "0", 1),
}


class Diagram:
    def __init__(self, exercise):
        rows = exercise.diagram.split()
        self.symbols = {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row)}
        self.mines = self.having("*MF")

    def having(self, symbols):
        return {at for at, symbol in self.symbols.items() if symbol in symbols}

    def around(self, at):
        return {(r, c) for r, c in self.symbols if max(abs(r - at[0]), abs(c - at[1])) == 1}

    def number(self, at):
        return len(self.around(at) & self.mines)

    def risks(self, numbers, hidden, known=frozenset(), total=False):
        """Each hidden cell's share of the layouts that fit these numbers and known mines."""
        hidden = sorted(hidden - known)
        sizes = [len(self.mines - known)] if total else range(len(hidden) + 1)
        rules = [(self.around(at), self.number(at)) for at in numbers]
        layouts = [
            layout
            for size in sizes
            for layout in map(known.union, combinations(hidden, size))
            if all(len(cells & layout) == count for cells, count in rules)
        ]
        return {at: sum(at in layout for layout in layouts) / len(layouts) for at in hidden}

    def settled_by(self, numbers, total=False):
        """The safe cells and the mines, given the flags."""
        risks = self.risks(numbers, self.having("SM.*"), self.having("F"), total)
        return tuple({at for at in risks if risks[at] == certain} for certain in (0, 1))


def test_the_client_has_the_lessons_as_the_engine_plays_them_now():
    assert MODULE.read_text(encoding="utf-8") == module_text(), "run `make lessons`"


def test_every_exercise_has_its_claim():
    assert set(CLAIMS) == {name for name, one in EXERCISES.items() if one.task != Task.GUESS}


@pytest.mark.parametrize("name", CLAIMS)
def test_the_marked_numbers_prove_just_what_is_asked_and_nothing_easier_does(name):
    diagram = Diagram(EXERCISES[name])
    shown, lacking, needed = CLAIMS[name]
    marked, flags = sorted(diagram.having("O")), diagram.having("F")
    assert "".join(str(diagram.number(at)) for at in marked) == shown
    assert "".join(str(len(diagram.around(at) & diagram.mines - flags)) for at in marked) == lacking

    asked = diagram.having("S"), diagram.having("M")
    assert diagram.settled_by(marked, total=needed == "total") == asked
    nothing = set(), set()
    if needed == "total":
        assert len(diagram.mines - flags) == 1
        assert diagram.settled_by(diagram.having("oO")) == nothing
    else:
        assert any(diagram.settled_by(some) != nothing for some in combinations(marked, needed))
    if needed == 2:
        assert all(diagram.settled_by([at]) == nothing for at in diagram.having("oO"))


@pytest.mark.parametrize("name", CLAIMS)
def test_the_proofs_that_are_shown_use_the_marked_numbers(name):
    diagram, recording = Diagram(EXERCISES[name]), RECORDINGS[name]
    for index in recording["toOpen"] + recording["toFlag"]:
        steps = recording["proofs"][recording["positions"][0]["proofs"][str(index)]]
        assert set(map(tuple, steps[-1]["numbers"])) <= diagram.having("O")
        assert any(step["by_total"] for step in steps) == (CLAIMS[name][2] == "total")


def test_the_guess_has_no_safe_cell_and_the_risks_that_its_text_gives():
    diagram = Diagram(EXERCISES["guessing 2"])
    risks = diagram.risks(diagram.having("oO"), diagram.having(".*"), total=True)
    assert len(diagram.mines) == 2
    assert sorted(risks.values()) == [1 / 6] * 6 + [1 / 2] * 2
    assert {at for at in risks if risks[at] == 1 / 2} <= diagram.around(*diagram.having("O"))
    lowest = {str(row * 6 + col) for (row, col), risk in risks.items() if risk < 1 / 2}
    assert set(RECORDINGS["guessing 2"]["positions"][0]["next"]) == lowest


def test_no_text_gives_a_direction_since_a_board_may_be_turned_to_fit():
    directions = re.compile(r"\b(the (left|right|top|bottom)|above|below)\b")
    assert [name for name, one in EXERCISES.items() if directions.search(one.text)] == []


def test_the_coin_toss_is_one():
    diagram = Diagram(EXERCISES["guessing 1"])
    risks = diagram.risks(diagram.having("oO"), diagram.having("SF.*"), total=True)
    assert risks[0, 0] == risks[1, 0] == 1 / 2


@pytest.mark.parametrize("name", EXERCISES)
def test_every_recorded_position_has_true_numbers_risks_and_proofs(name):
    diagram, recording = Diagram(EXERCISES[name]), RECORDINGS[name]
    places = list(product(range(recording["rows"]), range(recording["cols"])))
    for position in recording["positions"]:
        shown = dict(zip(places, position["cells"], strict=True))
        numbers = {at for at in places if shown[at].isdigit()}
        assert all(shown[at] == str(diagram.number(at)) for at in numbers)
        if position is recording["positions"][0]:
            assert numbers == diagram.having("oO")
        elif recording["task"] == "guess":
            continue
        risks = diagram.risks(numbers, set(places) - numbers, total=True)
        assert all(risks[at] == 1 for at in diagram.having("FM"))
        recorded = {places[int(index)]: risk for index, risk in position["risks"].items()}
        assert recorded == {at: round(risk, 3) for at, risk in risks.items()}
        proofs = {places[int(i)]: recording["proofs"][n] for i, n in position["proofs"].items()}
        assert set(proofs) == {at for at in risks if risks[at] in (0, 1)}
        for at, steps in proofs.items():
            assert list(at) in steps[-1]["mines" if risks[at] else "safe"]

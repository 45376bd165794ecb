"""Counting the layouts of hidden cells that open numbers link together.

Cells that touch the same numbers are interchangeable, so they form a group. The count takes one
group at a time. A state is the mines that each number still lacks, and layouts that reach the same
state are counted together. Cells and numbers are named by their bit's index in `Cells`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import NamedTuple, TypeAlias

from minesweeper.engine.analysis.budget import Budget
from minesweeper.engine.grid import Cells

_CHOOSE = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]

# A state, the next one, the mines put in the group between them, and the ways to put them.
_Edge: TypeAlias = tuple[int, int, int, int]


class Group(NamedTuple):
    numbers: tuple[int, ...]
    cells: Sequence[int]


class Component(NamedTuple):
    """Groups that share no number with any other cell, and their layouts by mines used."""

    groups: Sequence[Group]
    lacking: Mapping[int, int]
    """The mines that each number has among these cells."""
    cells: Cells
    fewest: int
    """The fewest mines of any layout. The lists below start there."""
    layouts: list[int]
    mines: list[list[int]]
    """For each group, its mines summed over those layouts."""


def split(groups: Sequence[Group]) -> Iterator[list[Group]]:
    """The groups of each component, in an order that keeps few numbers half counted."""
    waiting: dict[int, list[Group]] = {}
    for group in groups:
        for number in group.numbers:
            waiting.setdefault(number, []).append(group)
    for first in sorted(waiting):
        ordered = []
        begun = {first: len(waiting[first])}
        while begun:
            nearly_done = min(begun, key=begun.__getitem__)
            for group in waiting[nearly_done][:]:
                ordered.append(group)
                for number in group.numbers:
                    waiting[number].remove(group)
                    begun[number] = len(waiting[number])
            del begun[nearly_done]
        if ordered:
            yield ordered


def count(groups: Sequence[Group], lacking: Mapping[int, int], budget: Budget) -> Component:
    layers, total = _find_edges(groups, lacking, budget)
    cells = sum(1 << cell for group in groups for cell in group.cells)
    if not total:
        return Component(groups, lacking, cells, 0, [], [[] for _ in groups])
    # The counts for 0, 1, 2... mines are packed in one integer, `width` bits each. Adding mines
    # is then a shift, and joining two halves of a layout is a product.
    width = total.bit_length() + 3
    bits = width * sum(max(edge[2] for edge in edges) for edges in layers)
    budget.spend(sum(map(len, layers)) * (1 + bits // 1000 + (bits // 3000) ** 2))

    endings = [{0: 1}]
    for edges in reversed(layers):
        later = endings[-1]
        earlier: dict[int, int] = {}
        for state, following, mines, ways in edges:
            if following in later:
                earlier[state] = earlier.get(state, 0) + (later[following] * ways << mines * width)
        endings.append(earlier)
    ((start, layouts),) = endings.pop().items()

    beginnings = {start: 1}
    group_mines = []
    for edges in layers:
        later = endings.pop()
        reached: dict[int, int] = {}
        summed = 0
        for state, following, mines, ways in edges:
            if following in later:
                begun = beginnings[state] * ways << mines * width
                reached[following] = reached.get(following, 0) + begun
                if mines:
                    summed += begun * mines * later[following]
        group_mines.append(summed)
        beginnings = reached

    fewest = ((layouts & -layouts).bit_length() - 1) // width
    shifts = range(fewest * width, layouts.bit_length(), width)
    budget.spend(len(groups) * len(shifts) * (1 + bits // 10_000) // 4)
    mask = (1 << width) - 1
    unpacked = [[each >> shift & mask for shift in shifts] for each in (layouts, *group_mines)]
    return Component(groups, lacking, cells, fewest, unpacked[0], unpacked[1:])


def _find_edges(
    groups: Sequence[Group], lacking: Mapping[int, int], budget: Budget
) -> tuple[list[list[_Edge]], int]:
    """The ways from state to state for each group, and how many layouts there are in all."""
    room: dict[int, int] = {}
    for numbers, cells in groups:
        for number in numbers:
            room[number] = room.get(number, 0) + len(cells)
    # A state gives each number four bits.
    shifts = {number: 4 * place for place, number in enumerate(room)}
    states = {sum(lacking[number] << shift for number, shift in shifts.items()): 1}
    steps_per_state = 3 + len(room) // 64
    layers = []
    for numbers, cells in groups:
        budget.spend(3 + len(states) * steps_per_state)
        size = len(cells)
        choose = _CHOOSE[size]
        one_mine = 0
        limits = []
        for number in numbers:
            room[number] -= size
            one_mine += 1 << shifts[number]
            limits.append((shifts[number], room[number]))
        edges = []
        reached: dict[int, int] = {}
        for state, layouts in states.items():
            least, most = 0, size
            for shift, room_left in limits:
                lacks = state >> shift & 15
                if lacks < most:
                    most = lacks
                if lacks - room_left > least:
                    least = lacks - room_left
            for mines in range(least, most + 1):
                following = state - mines * one_mine
                edges.append((state, following, mines, choose[mines]))
                reached[following] = reached.get(following, 0) + layouts * choose[mines]
        layers.append(edges)
        states = reached
    return layers, states.get(0, 0)

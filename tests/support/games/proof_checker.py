"""Checks proofs from a board's text alone. It shares no code with the engine."""

from itertools import combinations, product


class Seen:
    """A position as a player sees it. `known` maps a hidden cell to 1 for a mine, or 0."""

    def __init__(self, rows, total):
        cells = {(r, c): shown for r, row in enumerate(rows) for c, shown in enumerate(row)}
        self.total = total
        self.hidden = {cell for cell, shown in cells.items() if shown in "#F"}
        self.values = {cell: int(shown) for cell, shown in cells.items() if shown.isdigit()}
        self.around = {
            (r, c): set(product((r - 1, r, r + 1), (c - 1, c, c + 1))) & self.hidden
            for r, c in self.values
        }

    def fits(self, numbers, known, by_total):
        """Whether any layout does, by trying each way to fill one number after another."""
        if not numbers:
            left = self.total - sum(known.values())
            return not by_total or 0 <= left <= len(self.hidden) - len(known)
        number = min(numbers, key=lambda it: len(self.around[it] - known.keys()))
        free = self.around[number] - known.keys()
        lacking = self.values[number] - sum(known.get(cell, 0) for cell in self.around[number])
        rest = [other for other in numbers if other != number]
        return lacking >= 0 and any(
            self.fits(rest, known | {cell: int(cell in mines) for cell in free}, by_total)
            for mines in combinations(free, lacking)
        )

    def follows(self, claims, numbers, known, by_total=False):
        return not any(
            self.fits(numbers, known | {cell: 1 - mine}, by_total) for cell, mine in claims.items()
        )

    def groups(self, size, known):
        """Each number that has an unsettled cell, and for a size of 2 each two that share one."""
        free = {n: left for n, cells in self.around.items() if (left := cells - known.keys())}
        pairs = (pair for pair in combinations(free, 2) if free[pair[0]] & free[pair[1]])
        return [[number] for number in free] + (list(pairs) if size == 2 else [])

    def closure(self, size):
        """All that steps of at most `size` numbers settle."""
        known, before = {}, None
        while len(known) != before:
            before = len(known)
            for numbers in self.groups(size, known):
                for cell in set().union(*(self.around[it] for it in numbers)) - known.keys():
                    for mine in (0, 1):
                        if self.follows({cell: mine}, numbers, known):
                            known[cell] = mine
                            break
        return known

    def linked_to(self, cell):
        """The numbers that hidden cells connect with it."""
        numbers, reach = [], {cell}
        while more := [n for n, it in self.around.items() if it & reach and n not in numbers]:
            numbers += more
            reach = reach.union(*(self.around[number] for number in more))
        return numbers

    def theme(self, cells, mine=0):
        """The hardest step that the easiest of these certain cells needs."""
        for size, name in ((1, "one_number"), (2, "two_numbers")):
            if (known := self.closure(size)).keys() & cells:
                return name
        if any(self.follows({cell: mine}, self.linked_to(cell), known) for cell in cells):
            return "chain"
        return "mine_count"


def theme_of(steps):
    if any(step["by_total"] for step in steps):
        return "mine_count"
    most = max(len(step["numbers"]) for step in steps)
    return {1: "one_number", 2: "two_numbers"}.get(most, "chain")


def check_proof(seen, steps, cells, mine=0):
    """`steps` are as the API gives them, and must prove one of `cells` safe, or a mine."""
    read = [
        (
            {
                tuple(cell): int(kind == "mines")
                for kind in ("mines", "safe")
                for cell in step[kind]
            },
            [tuple(number) for number in step["numbers"]],
            step["by_total"],
        )
        for step in steps
    ]
    assert any(read[-1][0].get(cell) == mine for cell in cells), "the last step misses the cell"
    known = {}
    for claims, numbers, by_total in read:
        assert claims, "a step says nothing"
        assert claims.keys() <= seen.hidden - known.keys(), "a step says nothing new"
        assert seen.follows(claims, numbers, known, by_total), "a step does not follow"
        simpler = [(fewer, by_total) for fewer in combinations(numbers, max(len(numbers) - 1, 0))]
        simpler = simpler if numbers else []
        if by_total:
            simpler.append((numbers, False))
        if by_total or len(numbers) > 1:
            size = 2 if by_total or len(numbers) > 2 else 1
            simpler += [(group, False) for group in seen.groups(size, known)]
        for fewer, with_total in simpler:
            assert not seen.follows(claims, fewer, known, with_total), "a step could be simpler"
        known |= claims
    for spare in range(len(read) - 1):
        assert not _holds(seen, read[:spare] + read[spare + 1 :]), "a step can be left out"
        assert not read[spare][0].keys() & cells, "the proof goes on past the cell"


def _holds(seen, steps):
    known = {}
    for claims, numbers, by_total in steps:
        if not seen.follows(claims, numbers, known, by_total):
            return False
        known |= claims
    return True

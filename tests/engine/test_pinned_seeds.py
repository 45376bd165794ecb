"""Stored games and replays depend on these boards. Never change a value here: fix the code."""

import hashlib

import pytest

from minesweeper.engine.dealing import deal
from minesweeper.engine.randomness import commitment
from minesweeper.engine.rules import Mode, Size
from tests.support.games.boards import draw

BEGINNER = Size(9, 9, 10)


def layout(mode, size, seed, click):
    return draw(size, deal(size, mode, seed, *click, dealer=1))


def test_a_classic_seed_deals_its_board():
    assert layout(Mode.CLASSIC, BEGINNER, "pinned", (4, 4)) == [
        ".........",
        ".....*.*.",
        "..*....**",
        "......***",
        ".........",
        ".........",
        ".........",
        ".........",
        ".*.....*.",
    ]


def test_a_no_guess_seed_deals_its_board():
    assert layout(Mode.NO_GUESS, BEGINNER, "pinned", (4, 4)) == [
        ".*..*..*.",
        ".........",
        ".......**",
        "..*......",
        ".........",
        "*........",
        ".*.......",
        ".....*...",
        ".......*.",
    ]


@pytest.mark.parametrize(
    ("mode", "size", "seed", "click", "digest"),
    [
        (Mode.CLASSIC, Size(9, 9, 10), "1", (0, 0), "34e2bda554c1afa3"),
        (Mode.CLASSIC, Size(16, 16, 40), "grüße 🚩", (0, 7), "a6716e33e7bf59e9"),
        (Mode.CLASSIC, Size(16, 30, 99), "42", (8, 15), "4a3177c9df5eab35"),
        (Mode.CLASSIC, Size(16, 30, 99), "42", (15, 29), "9582c2c4a2513589"),
        (Mode.CLASSIC, Size(2, 2, 3), "a", (1, 0), "b9792b217a3f8884"),
        (Mode.CLASSIC, Size(10, 10, 80), "dense", (5, 5), "cdaa2e9f85c59217"),
        (Mode.CLASSIC, Size(3, 4, 5), "tight", (1, 1), "83055640cc137bb5"),
        (Mode.CLASSIC, Size(100, 100, 2000), "large", (99, 0), "921e0f757757c54f"),
        (Mode.NO_GUESS, Size(9, 9, 10), "1", (0, 0), "f665ef4f289d102d"),
        (Mode.NO_GUESS, Size(16, 16, 40), "grüße 🚩", (0, 7), "e835888fbe606fde"),
        (Mode.NO_GUESS, Size(16, 30, 99), "42", (8, 15), "826fe5d47c7bad0d"),
        (Mode.NO_GUESS, Size(16, 30, 99), "42", (15, 29), "cc6e727a1567acff"),
        (Mode.NO_GUESS, Size(5, 5, 5), "b", (0, 0), "5a50086eee6cc7f5"),
        (Mode.NO_GUESS, Size(5, 100, 105), "long", (2, 50), "eef33e82c504d4d3"),
        (Mode.NO_GUESS, Size(100, 5, 105), "tall", (0, 0), "fa2fe77670535582"),
        (Mode.NO_GUESS, Size(50, 50, 525), "large", (49, 20), "f58c4c9940190772"),
    ],
)
def test_seeds_keep_their_boards_at_every_size(mode, size, seed, click, digest):
    drawn = "/".join(layout(mode, size, seed, click))
    assert hashlib.sha256(drawn.encode()).hexdigest()[:16] == digest


def test_the_commitment_is_the_sha256_of_the_seed():
    # The first example of FIPS 180.
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert commitment("é") == hashlib.sha256(b"\xc3\xa9").hexdigest()

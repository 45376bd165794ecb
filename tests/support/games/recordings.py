"""Writes recordings in the desktop programs' formats."""

import base64
import math
import struct
from typing import NamedTuple

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.game import Game

#   * 1 0 0
#   1 1 1 1
#   0 0 1 *
LAYOUT = ["*...", "....", "...*"]


def left(row, col, t_ms):
    return [("lc", row, col, t_ms), ("lr", row, col, t_ms)]


def right(row, col, t_ms):
    return [("rc", row, col, t_ms), ("rr", row, col, t_ms)]


def both(row, col, t_ms):
    return [(kind, row, col, t_ms) for kind in ("lc", "rc", "rr", "lr")]


WIN = [*left(0, 3, 0), *right(0, 0, 700), *both(1, 1, 1500)]
LOSS = [*left(0, 3, 0), *left(0, 0, 900)]


class Play(NamedTuple):
    events: list = WIN
    won: bool = True
    question_marks: bool = False
    program: str = "元3.1.9"
    layout: list = LAYOUT

    @property
    def game(self):
        return Game.from_layout(self.layout)

    @property
    def mines(self):
        return self.game.board.grid.positions(self.game.board.mines)

    @property
    def pixels(self):
        return [(kind, col * 16 + 8, row * 16 + 8, t_ms) for kind, row, col, t_ms in self.events]

    @property
    def time_ms(self):
        return self.events[-1][-1]


_CODES = {"lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}


def evf(play, mode=0, time_ms=None, stated_bbbv=None):
    flags = bytes([3, play.won << 7, play.question_marks << 7])
    stated_bbbv = stated_bbbv or bbbv(play.game.board)
    header = struct.pack(">BBHBHH", *play.game.setup.size, 16, mode, stated_bbbv)
    header += (time_ms or play.time_ms).to_bytes(3)
    texts = "\0".join([play.program, "Ada", "", "", "1", "2", "", "", ""]).encode()
    bits = "".join(play.layout).translate(str.maketrans("*.", "10"))
    bits += "0" * (-len(bits) % 8)
    events = b"".join(
        bytes([_CODES[kind]]) + t_ms.to_bytes(3) + struct.pack(">HH", x, y)
        for kind, x, y, t_ms in play.pixels
    )
    return flags + header + texts + int(bits, 2).to_bytes(len(bits) // 8) + events + b"\xff"


def avf(play):
    rows, cols, mines = play.game.setup.size
    data = b"\x34\0\0\0\0\x06" + struct.pack(">BBH", cols - 1, rows - 1, mines)
    data += b"".join(bytes([row + 1, col + 1]) for row, col in play.mines) + b"\x07" * 20
    data += b"\x119" if play.question_marks else b"\x7f9"
    data += f"[3|W{cols}H{rows}M{mines}|3.9.2025.17:00:08:6660|3.17:00:14:081|".encode()
    data += f"B{bbbv(play.game.board)}T{play.time_ms / 1000 + 1:.2f}]\x0c\x0c".encode()
    codes = {"lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}
    for kind, x, y, t_ms in play.pixels:
        second, hundredths = t_ms // 1000 + 1, t_ms % 1000 // 10
        data += bytes([codes[kind], x >> 8, second, x & 255, hundredths, y >> 8, 0, y & 255])
    return data + bytes(8) + b"cs=\rSkin: 1\rAda\rMinesweeper Arbiter"


def rmv(play):
    rows, cols, mines = play.game.setup.size
    version, player = b"test", b"\0\x01\x03Ada"
    board = struct.pack(">IBBH", 0, cols, rows, mines)
    board += b"".join(bytes([col, row]) for row, col in play.mines)
    properties = struct.pack("<?BBBHB", play.question_marks, 0, 0, 3, bbbv(play.game.board), 16)
    # Its recording begins as the first click is let go.
    events = b"".join(
        bytes([_CODES[kind]]) + struct.pack(">IHH", t_ms << 8, x, y)
        for kind, x, y, t_ms in play.pixels[1:]
    )
    events += bytes([16 if play.won else 15]) + play.time_ms.to_bytes(3)
    sections = [version, player, board, b"", properties, b"\0\0", events]
    sizes = struct.pack(">HBBI6HIH", 2, 1, 5, 0, *map(len, sections), 0)
    return b"*rmv" + sizes + b"".join(sections)


def mvf(play):
    rows, cols, mines = play.game.setup.size
    total = bbbv(play.game.board)
    data = b"\x11Minesweeper Clone\t2004-2005".ljust(74) + struct.pack(
        ">BBH3xBB3x", 1, 1, 2006, 4, 1
    )
    data += struct.pack(
        ">HH6x?BBH", total, total * play.won, play.question_marks, cols, rows, mines
    )
    data += b"".join(bytes([col + 1, row + 1]) for row, col in play.mines)
    data += b"\x03Ada\0\0" + len(play.events).to_bytes(3)
    # Each event's 40 bits are shuffled by digits that follow from a key, which here is 0.
    root = math.sqrt(math.sqrt(1000) + 1000)
    waves = [math.cos(1000**0.5 + 1000), math.sin(1000**0.25), math.cos(1000**0.5)]
    waves += [math.sin(1000), math.cos(root)]
    digits = "".join(f"{round(abs(wave) * 1e8):08}" for wave in waves)
    places, buttons = sorted(range(40), key=digits.__getitem__), 0
    for kind, x, y, t_ms in play.pixels:
        buttons ^= 1 << "rml".index(kind[0])
        value = buttons | y << 3 | x << 12 | t_ms % 1000 // 10 << 21 | t_ms // 1000 << 28
        shuffled = sum((value >> bit & 1) << place for bit, place in enumerate(places))
        data += shuffled.to_bytes(5, "little")
    return data


WRITERS = [avf, evf, mvf, rmv]


def encoded(data):
    return base64.b64encode(data).decode()


def upload(guest, data):
    return guest.post("/v1/imports", data=encoded(data))

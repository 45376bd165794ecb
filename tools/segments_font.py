"""Draws the seven-segment digits of the classic theme's counters.

The font is committed. To draw it again: `pip install fonttools`, and run this file.
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

FONT = Path(__file__).parents[1] / "apps/minesweeper_app/web/css/segments.woff"
LEFT, RIGHT, BOTTOM, MIDDLE, TOP = 110, 460, -50, 350, 750
HALF_WIDTH, GAP = 66, 16
DIGIT_ADVANCE, DOT_ADVANCE = 570, 230

Outline = list[tuple[int, int]]


def bar(start: int, end: int, at: int) -> Outline:
    """A level segment with pointed ends, clockwise."""
    start, end, half = start + GAP, end - GAP, HALF_WIDTH
    upper = [(start, at), (start + half, at + half), (end - half, at + half)]
    return [*upper, (end, at), (end - half, at - half), (start + half, at - half)]


def upright(start: int, end: int, at: int) -> Outline:
    return [(x, y) for y, x in reversed(bar(start, end, at))]


def dot(y: int) -> Outline:
    return [(50, y - 65), (50, y + 65), (180, y + 65), (180, y - 65)]


SEGMENTS = {
    "a": bar(LEFT, RIGHT, TOP),
    "b": upright(MIDDLE, TOP, RIGHT),
    "c": upright(BOTTOM, MIDDLE, RIGHT),
    "d": bar(LEFT, RIGHT, BOTTOM),
    "e": upright(BOTTOM, MIDDLE, LEFT),
    "f": upright(MIDDLE, TOP, LEFT),
    "g": bar(LEFT, RIGHT, MIDDLE),
}
LIT = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg", "g"]
SHAPES = {
    **{char: [SEGMENTS[s] for s in lit] for char, lit in zip("0123456789-", LIT, strict=True)},
    ".": [dot(BOTTOM)],
    ":": [dot(150), dot(550)],
}


def main() -> None:
    names = {ord(char): f"uni{ord(char):04X}" for char in SHAPES}
    glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (DIGIT_ADVANCE, 0)}
    for char, outlines in SHAPES.items():
        pen = TTGlyphPen(None)
        for first, *others in outlines:
            pen.moveTo(first)
            for point in others:
                pen.lineTo(point)
            pen.closePath()
        name, left = names[ord(char)], min(x for outline in outlines for x, _ in outline)
        glyphs[name] = pen.glyph()
        metrics[name] = (DOT_ADVANCE if char in ".:" else DIGIT_ADVANCE, left)
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=850, descent=-150)
    builder.setupNameTable({"familyName": "Segments", "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=850, sTypoDescender=-150, usWinAscent=850, usWinDescent=150)
    builder.setupPost()
    builder.font.flavor = "woff"
    builder.save(FONT)


if __name__ == "__main__":
    main()

"""The strings that stand under fields, type aliases and routes, read from the source.

Python drops them when it compiles, so unlike `Field(description=...)` they cost a function nothing.
pydantic's `use_attribute_docstrings` would parse the source in every cold start.
"""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from minesweeper.api.route import Route
from minesweeper.api.routes import SUBJECTS


def unwrapped(docstring: str) -> str:
    """Markdown with one line to a paragraph or list item, as some viewers keep line breaks."""
    return re.sub(r"(?<!\n)\n(?!\n|- ) *", " ", inspect.cleandoc(docstring))


def describe_route(route: Route[Any]) -> str:
    """The string under its row, or nothing."""
    rows = SUBJECTS[route.subject]
    name = next(name for name, row in vars(rows).items() if row is route)
    return _describe_name(rows.__name__, name)


def describe_fields(shape: type) -> dict[str, str]:
    """By field, inherited ones included: the string under it, or else under its type's alias."""
    found: dict[str, str] = {}
    if not shape.__module__.startswith("minesweeper."):
        return found
    # A TypedDict's bases are only in `__orig_bases__`.
    for base in vars(shape).get("__orig_bases__", shape.__bases__):
        if isinstance(base, type):
            found |= describe_fields(base)
    [body] = [
        node.body
        for node in _statements(shape.__module__)
        if isinstance(node, ast.ClassDef) and node.name == shape.__name__
    ]
    for node in body:
        match node:
            case ast.AnnAssign(ast.Name(field), ast.Name(alias)):
                if text := _describe_name(shape.__module__, alias):
                    found[field] = text
    return found | dict(_docstrings(body))


def _describe_name(module: str, name: str) -> str:
    """The string under `name = ...`, in this module or the one of ours that it is imported from."""
    statements = _statements(module)
    for node in statements:
        match node:
            case ast.ImportFrom(str(source), names) if source.startswith("minesweeper."):
                if any(imported.name == name for imported in names):
                    return _describe_name(source, name)
    return dict(_docstrings(statements)).get(name, "")


@cache
def _statements(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(sys.modules[module])).body


def _docstrings(statements: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    for pair in pairwise(statements):
        match pair:
            case (
                ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)),
                ast.Expr(ast.Constant(str(text))),
            ):
                yield name, unwrapped(text)

"""Python values as the cells and the JSON that a file would hold."""

import sys
from collections.abc import Mapping, Sequence
from types import NoneType
from typing import Any

import numpy as np

from calc.errors import Refusal
from calc.read import Source, limits
from calc.read.formats import from_cells
from calc.read.formats.grid import from_columns
from calc.read.formats.records import mended

#: The number of a table's first row in a CSV file, where the header is row 1.
FIRST_ROW = 2
NO_ROWS = "There is no table here: it has no rows."
_NUMBERS = (int, float, np.floating, np.int64, np.int32, np.bool_)
_MISSING = {"None": "", "nan": ""}


def source_of(name: str, header: Sequence[str], columns: Sequence[list[str]]) -> Source:
    """Columns of text, read as a CSV file of them would be, except that the header is not in doubt."""
    if not (columns and columns[0]):
        raise Refusal(NO_ROWS)
    headed = [mended([title, *cells]) for title, cells in zip(header, columns, strict=True)]
    return Source(name, {"": from_cells(from_columns(headed, has_header=True))})


def title_of(name: object) -> str:
    """A column's name as text. The levels of a name that has several are parted by spaces."""
    return " ".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name)


def cells_of(values: Sequence[Any]) -> list[str]:
    """Each value's text. A missing one is blank, and a list or a dict is spelled as in Python."""
    kinds = set(map(type, values))
    if kinds == {str}:
        return list(values)
    if kinds in ({int}, {bool}):  # verdicts and counts repeat, so each is spelled once
        return list(map({value: str(value) for value in set(values)}.__getitem__, values))
    if all(issubclass(kind, _NUMBERS) for kind in kinds - {NoneType}):
        return [_MISSING.get(text, text) for text in map(str, values)]
    return [value if type(value) is str else _cell(value) for value in values]


def as_json(value: Any, depth: int = 1) -> Any:
    """A value as the reader of JSON gives it, which keeps numbers as text."""
    if isinstance(value, list | tuple):
        limits.check_depth(depth)
        return [as_json(each, depth + 1) for each in value]
    if isinstance(value, dict):
        limits.check_depth(depth)
        return {
            key if type(key) is str else title_of(key): (
                each
                if (kind := type(each)) is str
                else str(each)
                if kind is int
                else as_json(each, depth + 1)
            )
            for key, each in value.items()
        }
    if isinstance(plain := _plain(value), list | dict):
        return as_json(plain, depth)
    return plain if plain is None or isinstance(plain, bool) else str(plain)


def _cell(value: Any) -> str:
    return "" if (plain := _plain(value)) is None else str(_nested(plain, 0))


def _nested(value: Any, depth: int) -> Any:
    """With only such parts as can be read back from its text."""
    plain = _plain(value)
    if isinstance(plain, dict | list):
        limits.check_depth(depth + 1)
        if isinstance(plain, dict):
            return {str(key): _nested(each, depth + 1) for key, each in plain.items()}
        return [_nested(each, depth + 1) for each in plain]
    return plain if plain is None or isinstance(plain, int | float) else str(plain)


def _plain(value: Any) -> Any:
    """None for every kind of missing value, and Python's own types for numpy's."""
    if value is None or type(value) in (str, int, bool, list, dict):
        return value
    if isinstance(value, float):
        return None if value != value else float(value)
    if isinstance(value, np.floating):
        return _plain(float(str(value)))  # through text, a float32 gains no digits
    if isinstance(value, np.datetime64 | np.timedelta64):
        return None if np.isnat(value) else str(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if (pandas := sys.modules.get("pandas")) and (value is pandas.NA or value is pandas.NaT):
        return None
    return dict(value) if isinstance(value, Mapping) else value

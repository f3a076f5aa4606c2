"""JSON to values, and records to a table. Nested fields become dotted columns."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from calc.columns.profile import claim_of
from calc.columns.roles import Claim
from calc.data.table import Column, Side, Table
from calc.data.vocabulary import is_number, is_verdict, spelling
from calc.errors import Refusal
from calc.read import limits
from calc.read.formats.grid import distinct_names
from calc.read.formats.text import report_reading

JsonObject = Mapping[str, Any]

# Numbers stay as written, so that a long id loses no digit.
DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_BETWEEN = re.compile(r"(?:[\s,\ufeff]|(?:#|//).*)*+")
_PIECE = re.compile(r".{1,1000000}(?:(?<=\\)\\*.?)?", re.DOTALL)  # never ends inside an escape
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_MOST_VOTES = 20
#: So many characters of JSON Lines, and so many cells, are copied into one string at a time.
_LINES_AT_ONCE, _CELLS_AT_ONCE = 1 << 17, 200


def decode(text: str) -> Any:
    """One JSON value, or a list of the several in JSON Lines."""
    check_outline(text)
    values, at = [], 0
    try:
        while (at := _after_spaces(text, at)) < len(text):
            report_reading(at, len(text))
            lines = text[at : at + _LINES_AT_ONCE].rpartition("\n")[0]
            if found := _one_to_a_line(lines):
                values += found
                at += len(lines)
                continue
            end = min(at + _LINES_AT_ONCE, len(text))
            while (at := _after_spaces(text, at)) < end:
                value, at = DECODER.raw_decode(text, at)
                values.append(value)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"This looks like JSON, but it breaks on line {error.lineno:,}, at character {error.colno:,}: "
            f"{error.msg.removesuffix(' at').lower()}."
        ) from None
    return values[0] if len(values) == 1 else values


def table_of(records: Sequence[JsonObject]) -> Table:
    """A row for each record, and a column for each field at any depth."""
    limits.check_records(len(records))
    named = []
    for column in _flattened("", records):
        named.append(column)
        limits.check_columns(len(named), exact=False)
        limits.check_size(len(records), len(named))
    return Table(map(Column, distinct_names(mended([n for n, _ in named])), (cells for _, cells in named)))


def text_of(value: Any) -> str:
    """A JSON value as one cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        if value and all(isinstance(part, dict) and ("content" in part or "text" in part) for part in value):
            return "\n\n".join(text_of(part.get("content", part.get("text"))) for part in value)  # a chat
        return "; ".join(map(text_of, value))
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def is_list_of(items: Any, kind: type) -> bool:
    """Whether it is a list with entries, all of this type."""
    return isinstance(items, list) and bool(items) and all(isinstance(item, kind) for item in items)


def is_vote(value: Any) -> bool:
    """Whether a value is a known verdict, a number or nothing."""
    cell = text_of(value)
    return not isinstance(value, list) and (not cell or is_number(cell) or is_verdict(spelling(cell)))


def side_of(name: str) -> Side | None:
    """Whose verdicts a field holds, where its name gives more than a hint."""
    side, claim = claim_of(name)
    return side if claim > Claim.HINT else None


def _one_to_a_line(text: str) -> list[Any]:
    """The values, if each line is one. As one array they share their keys, which halves the time."""
    try:
        listed = DECODER.decode("[" + text.replace("\n", ',"",') + "]")
    except json.JSONDecodeError:
        return []
    # Each line end became a value. They alternate with the others only if none was inside another.
    return list(listed[::2]) if listed[1::2] == [""] * text.count("\n") else []


def _after_spaces(text: str, at: int) -> int:
    return found.end() if (found := _BETWEEN.match(text, at)) else at


def check_outline(text: str) -> None:
    """Measure depth and length from the brackets alone, since decoding takes many times the memory."""
    opened, commas = np.zeros((2, limits.MAX_DEPTH + 2), np.int64)
    depth = quotes = 0
    for piece in _PIECE.finditer(text):
        plain = piece[0].encode("ascii", "replace")
        if b"\\" in plain:
            plain = plain.replace(b"\\\\", b"").replace(b'\\"', b"")
        marks = np.frombuffer(plain.translate(None, _NOT_STRUCTURE).replace(b'""', b""), np.uint8)
        is_quote = marks == ord('"')
        marks = marks[(np.cumsum(is_quote) + quotes) % 2 == 0]
        quotes = (quotes + int(is_quote.sum())) % 2
        opens = (marks == ord("[")) | (marks == ord("{"))
        depths = depth + np.cumsum(opens.astype(np.intp) - ((marks == ord("]")) | (marks == ord("}"))))
        if not len(depths):
            continue
        if depths.min() < 0:
            return  # broken, and the decoder will say where
        limits.check_depth(int(depths.max()))
        depth = int(depths[-1])
        opened += np.bincount(depths[opens], minlength=len(opened))
        commas += np.bincount(depths[marks == ord(",")], minlength=len(opened))
    limits.check_records(int(opened[1]))
    limits.check_records(int((commas // np.maximum(opened, 1)).max()) + 1)


def _flattened(prefix: str, records: Sequence[JsonObject]) -> Iterator[tuple[str, Sequence[str]]]:
    keys = dict.fromkeys(chain.from_iterable(records))
    limits.check_columns(len(keys), exact=not prefix)
    for key in keys:
        yield from _columns(prefix + key, [record.get(key) for record in records])


def _columns(name: str, values: list[Any]) -> Iterator[tuple[str, Sequence[str]]]:
    if _are_ascii(values):
        yield name, values
        return
    kinds = set(map(type, values))
    if list in kinds and _are_votes(name, values):
        values = [{str(at): v for at, v in enumerate(x, 1)} if isinstance(x, list) else x for x in values]
        kinds = set(map(type, values))
    if dict in kinds:
        yield from _flattened(f"{name}.", [value if isinstance(value, dict) else {} for value in values])
        if kinds <= {dict, type(None)}:
            return
        values = [None if isinstance(value, dict) else value for value in values]
    if kinds <= {bool, type(None)}:
        yield name, list(map({True: "true", False: "false", None: ""}.__getitem__, values))
    else:
        yield name, mended(values if kinds == {str} else list(map(text_of, values)))


def _are_votes(name: str, values: list[Any]) -> bool:
    """`"human_labels": [1, 0, 1]` is a column for each person, and a judge's list one for each run."""
    lists = [value for value in values if isinstance(value, list)]
    if not (side := side_of(name)) or max(map(len, lists)) > _MOST_VOTES:
        return False
    parts = chain.from_iterable(lists)
    return side == "human" or all(isinstance(part, dict) or is_vote(part) for part in parts)


def mended(cells: list[str]) -> list[str]:
    """JSON can spell half of an emoji, which no encoding can write out again."""
    if _are_ascii(cells):
        return cells
    return [cell if cell.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", cell) for cell in cells]


def _are_ascii(values: list[Any]) -> bool:
    """Whether they are all text, and plain."""
    starts = range(0, len(values), _CELLS_AT_ONCE)
    try:
        return all("".join(values[at : at + _CELLS_AT_ONCE]).isascii() for at in starts)
    except TypeError:
        return False

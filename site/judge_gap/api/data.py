"""The data that a function is given: paths, frames, records and columns."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from calc.data.account import Ledger
from calc.data.study import Study
from calc.errors import Refusal
from calc.read import Source, limits
from calc.read.formats.documents import sheets_in
from judge_gap import calling
from judge_gap.api import cells, frames
from judge_gap.api.frames import Frame


class HasShape(Protocol):
    """A data frame, or one column of it."""

    @property
    def shape(self) -> Any: ...


class HasColumns(Protocol):
    """A lazy frame."""

    @property
    def columns(self) -> Any: ...


FilePath = str | os.PathLike[str]
Data = FilePath | HasShape | HasColumns | Sequence[Any] | Mapping[Any, Any]


@dataclass(frozen=True)
class Given:
    """One table that the caller gave, and the way back to their own rows."""

    source: Source
    #: The caller's rows at some places. None for a file, which has only text.
    take: Callable[[Sequence[int]], Any] | None = None
    #: The number that the reader gives the first of them.
    first_row: int = cells.FIRST_ROW
    frame: Frame | None = None


def tables_in(data: Sequence[Data], encoding: str | None) -> list[Given]:
    """Each table among a function's arguments. A list of paths or frames stands for them all."""
    tables = [table for each in data for table in (each if _lists_tables(each) else [each])]  # type: ignore[union-attr]
    return [
        _given(table, f"table {at}" if tables[1:] else "table", encoding)
        for at, table in enumerate(tables, 1)
    ]


def rubric_in(rubric: FilePath, encoding: str | None) -> str:
    """A rubric's text. A string is a path if it is one word, or names a file."""
    if isinstance(rubric, str) and len(rubric.split()) != 1 and not os.path.isfile(rubric):  # noqa: PTH113
        return rubric
    return calling.text_in(calling.read_bytes(Path(rubric).expanduser()), encoding)


def rows_of(given: Sequence[Given], study: Study, rows: Sequence[int]) -> Any:
    """Some rows of a study: the caller's own where each is one of theirs, and else as they were read."""
    first = given[0]
    if not given[1:] and first.take and (numbers := _own_numbers(study.ledger, len(study.table))):
        return first.take([numbers[row] - first.first_row for row in rows])
    table = study.table.take(np.array(rows, np.intp))
    if own := [each.frame for each in given if each.frame]:
        return frames.like(own, table)
    return [dict(zip(table.names, row, strict=True)) for row in zip(*(c.cells for c in table), strict=True)]


def _own_numbers(ledger: Ledger, rows: int) -> list[int]:
    """Each row's number in the input. Empty unless every row is one row of the input, and no other is."""
    numbers = ledger.numbers[ledger.inputs[np.argsort(ledger.rows)]].tolist()
    are_own = len(numbers) == rows == len(set(ledger.rows.tolist())) == len(set(numbers) - {0})
    return numbers if are_own and not any(stretch.as_read for stretch in ledger.stretches) else []


def _lists_tables(data: object) -> bool:
    def is_table(each: object) -> bool:
        return isinstance(each, str | os.PathLike) or hasattr(type(each), "columns")

    return isinstance(data, list | tuple) and bool(data) and all(map(is_table, data))


def _given(data: Any, name: str, encoding: str | None) -> Given:
    if isinstance(data, str | os.PathLike):
        if "\n" in os.fspath(data):
            raise ValueError(
                "A string is taken as a path, but this one has several lines. Save it as a file."
            )
        path = Path(data).expanduser()
        return Given(calling.table_in(path.name, calling.read_bytes(path), encoding))
    if frame := Frame.of(data):
        return Given(frame.source(name), frame.take, frame=frame)
    if isinstance(data, Mapping) and _are_columns(data):
        return _of_columns(data, name)
    if isinstance(data, Mapping | list | tuple):
        return _of_document(data, name)
    kinds = "a data frame, a list of dicts, a dict of columns or a path"
    raise TypeError(f"The data is {kinds}, not {type(data).__name__}.")


def _are_columns(data: Mapping[Any, Any]) -> bool:
    """Any other dict is read as its JSON would be, such as a tool's export."""
    are_lists = all(
        isinstance(each, Sized) and isinstance(each, Iterable) and not isinstance(each, str | Mapping)
        for each in data.values()
    )
    return are_lists and not all(isinstance(next(iter(each), None), Mapping) for each in data.values())


def _of_columns(data: Mapping[Any, Any], name: str) -> Given:
    if len(lengths := {len(column): key for key, column in data.items()}) > 1:
        told = ", ".join(f"“{key}” has {length:,}" for length, key in lengths.items())
        raise ValueError(f"The columns differ in length: {told}.")
    limits.check_size(max(lengths), len(data))
    columns = {key: list(column) for key, column in data.items()}
    source = cells.source_of(
        name, list(map(cells.title_of, columns)), list(map(cells.cells_of, columns.values()))
    )
    return Given(source, lambda rows: [{key: own[row] for key, own in columns.items()} for row in rows])


def _of_document(data: Any, name: str) -> Given:
    limits.check_records(len(data))
    if not data:
        raise Refusal(cells.NO_ROWS)
    source = Source(name, sheets_in(cells.as_json(data)))
    if isinstance(data, Mapping) or not all(isinstance(record, Mapping) and record for record in data):
        return Given(source)
    records = list(data)
    return Given(source, lambda rows: [dict(records[row]) for row in rows], first_row=1)

"""Data frames of any library that narwhals knows: to cells, and rows back to a frame."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import narwhals as nw

from calc.data.table import Column, Table
from calc.read import Source, limits
from calc.read.formats.grid import distinct_names
from judge_gap.api import cells

#: How the writers spell a missing value that stands alone on its line. In polars, NaN is not a null.
_MISSING = frozenset(('""', "NaN", "nan"))


class Frame:
    """A copy of the caller's frame, which later changes to theirs do not reach."""

    def __init__(self, native: Any) -> None:
        self.is_pandas = nw.dependencies.is_pandas_like_dataframe(native)
        self.native = native.copy() if self.is_pandas else native
        found = nw.from_native(_flattened(self.native) if self.is_pandas else native)
        self.frame: nw.DataFrame[Any] = found.collect() if isinstance(found, nw.LazyFrame) else found.clone()
        limits.check_size(*self.frame.shape)

    @classmethod
    def of(cls, data: Any) -> "Frame | None":
        """None unless the data is a frame, a lazy frame, a series, or a dict of pandas series."""
        if isinstance(data, Mapping):
            are_series = data and all(map(nw.dependencies.is_pandas_series, data.values()))
            return cls(nw.dependencies.get_pandas().DataFrame(data)) if are_series else None  # by their index
        if nw.dependencies.is_pandas_like_dataframe(data):
            return cls(data)
        if nw.dependencies.is_pandas_like_series(data):
            return cls(data.to_frame())
        found = nw.from_native(data, pass_through=True, allow_series=True)
        if isinstance(found, nw.Series):
            return cls(found.to_frame().to_native())
        return cls(data) if isinstance(found, nw.DataFrame | nw.LazyFrame) else None

    @cached_property
    def texts(self) -> dict[str, list[str]]:
        """Each column's cells, as the frame's own library writes them to a CSV file."""
        return {series.name: _texts(series) for series in self.frame.iter_columns()}

    def source(self, name: str) -> Source:
        """The frame as one of the reader's inputs."""
        return cells.source_of(name, list(self.texts), list(self.texts.values()))

    def take(self, rows: Sequence[int]) -> Any:
        """The caller's rows at these places, with their dtypes and their index."""
        return self.native.take(rows) if self.is_pandas else self.frame[list(rows), :].to_native()


def like(frames: Sequence[Frame], table: Table) -> Any:
    """A table that was joined or reshaped, as a frame of the first one's kind.

    A column whose values all stand in a column of that name in one of `frames` gets its dtype back.
    """
    library = frames[0].frame.implementation
    alike = [frame for frame in frames if frame.frame.implementation is library]
    columns = {column.name: _series(column, alike).to_native() for column in table}
    return nw.from_dict(columns, backend=library).to_native()


def _series(column: Column, frames: Sequence[Frame]) -> "nw.Series[Any]":
    for frame, name in (
        (f, name) for f in frames for name in (column.name, *column.formerly) if name in f.texts
    ):
        places = {text: at for at, text in enumerate(frame.texts[name])}
        if places.keys() >= set(column.cells):
            own = frame.frame.get_column(name)
            return nw.maybe_reset_index(own[[places[cell] for cell in column.cells]])
    values = [cell or None for cell in column.cells]
    return nw.new_series(column.name, values, backend=frames[0].frame.implementation)


def _flattened(frame: Any) -> Any:
    """A pandas frame with distinct texts as names, and the named levels of its index as its first columns."""
    titles = list(map(cells.title_of, frame.columns))
    names = list(frame.index.names)
    levels = [at for at, name in enumerate(names) if name is not None and cells.title_of(name) not in titles]
    header = distinct_names([*(cells.title_of(names[at]) for at in levels), *titles])
    flat = frame.set_axis(header[len(levels) :], axis="columns")
    for place, level in enumerate(levels):
        flat.insert(place, header[place], frame.index.get_level_values(level))
    return flat


def _texts(series: "nw.Series[Any]") -> list[str]:
    dtype = series.dtype
    # pandas spells these as Python does, and its writer is slower.
    is_plain = series.implementation.is_pandas() and (dtype.is_integer() or dtype in (nw.Float64, nw.Boolean))
    if not is_plain and (dtype.is_numeric() or dtype in (nw.Boolean, nw.Date, nw.Datetime, nw.Time)):
        lines = series.alias("x").to_frame().write_csv().splitlines()[1:]
        return ["" if line in _MISSING else line for line in lines]
    return cells.cells_of(series.to_list())

"""Data frames of any library that narwhals knows: to cells, and rows back to a frame."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import narwhals as nw

from calc.data.table import Column, Table
from calc.read import Source, limits
from calc.read.formats.grid import distinct_names
from judge_gap.api import cells

#: A writer quotes a blank that stands alone on its line, and to polars NaN is not missing.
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
        columns = list(self.frame.iter_columns())
        written = _written(self.frame, [at for at, series in enumerate(columns) if _needs_writer(series)])
        return {
            series.name: written[at] if at in written else cells.cells_of(series.to_list())
            for at, series in enumerate(columns)
        }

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


def _needs_writer(series: "nw.Series[Any]") -> bool:
    """Whether its library spells it in a way of its own. pandas spells the usual numbers as Python does."""
    dtype = series.dtype
    if series.implementation.is_pandas() and (dtype.is_integer() or dtype in (nw.Float64, nw.Boolean)):
        return False
    return dtype.is_numeric() or dtype in (nw.Boolean, nw.Date, nw.Datetime, nw.Time)


def _written(frame: "nw.DataFrame[Any]", places: list[int]) -> dict[int, list[str]]:
    """The cells of the columns at some places, from the CSV writer. None has a comma or a line end."""
    if not (places and len(frame)):
        return {}
    texts = ",".join(frame[:, places].write_csv().splitlines()[-len(frame) :]).split(",")
    texts = ["" if text in _MISSING else text for text in texts]
    return {place: texts[at :: len(places)] for at, place in enumerate(places)}

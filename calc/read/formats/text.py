"""Text that can be read a line at a time. One emoji makes a whole string take four bytes a character."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import TextIO

from calc.progress import report

_START, _PIECE, _LONG = 200_000, 1 << 18, 2_000_000
_LINE_END = re.compile(r"\r\n?|\n")
_LINE = re.compile(r"[^\r\n]+\r?\n?")


@dataclass(frozen=True)
class Text:
    #: Enough to tell its form by.
    start: str
    #: From the top, with their ends.
    lines: Callable[[], Iterator[str]]
    pieces: Callable[[], Iterator[str]]
    #: Where it is in memory already.
    whole: str | None = None

    @classmethod
    def of(cls, text: str) -> "Text":
        def lines() -> Iterator[str]:
            # A piece at a time, because `StringIO` copies at four bytes a character.
            return chain.from_iterable(io.StringIO(piece, newline="") for piece in _pieces(text))

        return cls(text[:_START], lines, partial(_pieces, text), text)

    @classmethod
    def streamed(cls, opened: Callable[[], TextIO]) -> "Text":
        return cls(opened().read(_START), opened, lambda: iter(partial(opened().read, _PIECE), ""))

    def first_lines(self, how_many: int) -> list[str]:
        """The first lines of its start that are not blank."""
        lines = (found[0] for found in _LINE.finditer(self.start))
        return list(islice(filter(str.strip, lines), how_many))

    def line_count(self) -> int:
        return sum(piece.count("\n") for piece in self.pieces())


def report_reading(done: int, size: int) -> None:
    """Say how much of a text has been read, unless it is short."""
    if size > _LONG:
        report("Reading the rows", done / size)


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        found = _LINE_END.search(text, start + _PIECE)
        end = found.end() if found else len(text)
        yield text[start:end]
        start = end
        report_reading(end, len(text))

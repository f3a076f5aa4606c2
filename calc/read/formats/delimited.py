"""Text with separators to a table: tabs, commas, semicolons, a Markdown table, or plain spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from calc.data.vocabulary import is_verdict, spelling
from calc.errors import Refusal
from calc.read import limits
from calc.read.formats.grid import SAMPLE_ROWS, Row, from_columns, from_rows, is_header, turned
from calc.read.formats.text import Text
from calc.read.source import Sheet

SEPARATORS = "\t;,|"
_BATCH_ROWS = 1000
_MOST_LINES = 5_000_000  # empty ones too, of which a spreadsheet can write a million
_MOST_COUNTED = 1_000_000
_PLAIN_CHARACTERS = 10_000_000  # splitting copies the text twice
_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|+ \t]+")


def parse_delimited(text: Text) -> Sheet:
    csv.field_size_limit(limits.MAX_BYTES)
    sample = text.first_lines(10 * SAMPLE_ROWS)
    ruled = any(_MARKDOWN_RULE.fullmatch(line.strip()) for line in sample[1:SAMPLE_ROWS])
    if ruled and (sheet := _markdown(text, sample)):
        return sheet
    fits = {separator: _fit(sample, separator) for separator in SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    if not fits[separator] and _is_spaced(sample):
        return from_rows(_limited(map(str.split, text.lines()), text))
    if text.whole and (columns := _plain_columns(text.whole, separator)):
        return from_columns(columns, first=_first_filled_line(text.start), decimal_comma=separator == ";")
    return _quoted(text, separator)


def _fit(sample: list[str], separator: str) -> tuple[float, ...]:
    """How well a separator splits the sample: into a header, into verdicts, and into rows of one width."""
    if not any(separator in line for line in sample):
        return ()
    rows = list(islice(csv.reader(sample, delimiter=separator, skipinitialspace=True), SAMPLE_ROWS))
    body = [row[: limits.MAX_COLUMNS] for row in rows[1:][-8:] or rows]  # under any title
    width, count = Counter(map(len, body)).most_common(1)[0]
    has_header = any(len(row) > 1 and is_header(row) for row in rows[:10])
    if width < 2 and not has_header:
        return ()
    # Digits show nothing: the halves of 0,1 look like verdicts too.
    worded = sum(any(not cell.isdigit() and is_verdict(cell) for cell in map(spelling, row)) for row in body)
    return has_header and width > 1, round(worded / len(body)), count / len(body) * (width > 1)


def _is_spaced(sample: list[str]) -> bool:
    """Typed by hand, or printed by pandas, whose header has nothing above the index."""
    rows = [line.split() for line in sample[:SAMPLE_ROWS]]
    widths = set(map(len, rows[1:]))
    return len(widths) == 1 and len(rows[0]) > 1 and widths <= {len(rows[0]), len(rows[0]) + 1}


def _limited(rows: Iterator[Row], text: Text) -> list[Row]:
    return list(chain.from_iterable(_batches(rows, text)))


def _batches(rows: Iterator[Row], text: Text) -> Iterator[list[Row]]:
    """Every row, an empty one without its cells. The limits are checked before memory runs out."""
    lines = filled = width = 0
    while batch := list(islice(rows, min(lines + 1, _BATCH_ROWS))):
        if not all(map(any, batch)):
            batch = [row if any(row) else () for row in batch]
        lines, filled = lines + len(batch), filled + len(batch) - batch.count(())
        width = max(width, *map(len, batch))
        limits.check_columns(width)
        if lines > _MOST_LINES:
            limits.check_records(lines)
        if filled > limits.MAX_RECORDS + SAMPLE_ROWS or (filled - 1) * width > limits.MAX_CELLS:
            limits.check_size(_records_in_all(filled, rows, text), width)
        yield batch


def _records_in_all(seen: int, rest: Iterator[Row], text: Text) -> int:
    """A cell may have several lines, so lines are counted only where counting rows would take too long."""
    seen += sum(map(any, islice(rest, _MOST_COUNTED)))
    return (seen if next(rest, None) is None else max(text.line_count(), seen)) - 1


def _first_filled_line(start: str) -> int:
    return 1 + start.count("\n", 0, len(start) - len(start.lstrip("\r\n")))


def _plain_columns(text: str, separator: str) -> list[list[str]] | None:
    """A rectangle without quotes needs one `split` and no list for each row, which halves the time."""
    if len(text) > _PLAIN_CHARACTERS or '"' in text:
        return None
    text = (text.replace("\r\n", "\n") if "\r" in text else text).strip("\n")
    rows, width = text.count("\n") + 1, text.count(separator, 0, text.find("\n")) + 1
    if "\r" in text or not 1 < rows <= limits.MAX_RECORDS or width > limits.MAX_COLUMNS:
        return None
    # Each line end becomes a cell. They all fall in one column only if every row has the same width.
    cells = text.replace("\n", f"{separator}\n{separator}").split(separator, rows * (width + 1))
    if len(cells) != rows * (width + 1) - 1 or cells[width :: width + 1].count("\n") != rows - 1:
        return None
    return [cells[at :: width + 1] for at in range(width)]


def _quoted(text: Text, separator: str) -> Sheet:
    spaced, decimal_comma = separator != "\t" and f'{separator} "' in text.start, separator == ";"
    reader = csv.reader(text.lines(), delimiter=separator, skipinitialspace=spaced, strict=True)
    try:
        columns, rest = _rectangle_and_rest(_batches(reader, text))
    except csv.Error:
        return from_rows(_rows_despite_quotes(text, separator, spaced), decimal_comma=decimal_comma)
    filled = max(map(len, columns), default=0) + sum(map(bool, rest))
    # Tab-separated text is often written without quoting, where two stray quotes swallow the lines between.
    if separator == "\t" and reader.line_num > filled and _is_row_a_line(text, separator):
        return from_rows(_rows_by_line(text, separator))
    if rest or filled < 2:
        return from_rows([*zip(*columns, strict=True), *rest], decimal_comma=decimal_comma)
    return from_columns(columns, decimal_comma=decimal_comma)


def _rectangle_and_rest(batches: Iterator[list[Row]]) -> tuple[list[list[str]], list[Row]]:
    """The columns of the first batches, while their rows have one width, and then the other rows.

    Turning each batch at once spares a large table several passes over its rows, which would wait on memory.
    """
    columns: list[list[str]] = []
    for batch in batches:
        columns = columns or [[] for _ in batch[0]]
        if not columns or set(map(len, batch)) != {len(columns)}:
            return columns, [*batch, *chain.from_iterable(batches)]
        for column, cells in zip(columns, turned(batch), strict=True):
            column += cells
    return columns, []


def _rows_despite_quotes(text: Text, separator: str, spaced: bool) -> list[Row]:
    if _is_row_a_line(text, separator):
        return _rows_by_line(text, separator)
    reader = csv.reader(text.lines(), delimiter=separator, skipinitialspace=spaced, strict=True)
    source = list(text.lines())

    def mended() -> Iterator[Row]:
        while (start := reader.line_num) < len(source):
            try:
                yield next(reader)
            except csv.Error:
                # Text after a closing quote harms one line. A quote left open takes other rows with it.
                row = next(csv.reader([source[start].rstrip("\r\n") + "\n"], delimiter=separator))
                if reader.line_num > start + 1 or row[-1].endswith("\n"):
                    raise Refusal(
                        f"A quote in the row that starts on line {start + 1} is never closed. "
                        'Close it, or write a quote inside a cell as two ("").'
                    ) from None
                plain = _split_plainly(source[start], separator)
                yield plain if len(plain) == len(row) else row

    return _limited(mended(), text)


def _is_row_a_line(text: Text, separator: str) -> bool:
    counts = {line.count(separator) for line in text.lines() if line.strip()}
    return len(counts) == 1 and counts != {0}


def _rows_by_line(text: Text, separator: str) -> list[Row]:
    return _limited((_split_plainly(line, separator) for line in text.lines()), text)


def _split_plainly(line: str, separator: str) -> Row:
    """Quotes are text here, unless they enclose a whole cell."""
    cells = line.rstrip("\r\n").split(separator)
    return [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in cells]


def _markdown(text: Text, sample: list[str]) -> Sheet | None:
    """None when the Markdown table is only quoted in a cell of some other table."""
    rule = next(at for at, line in enumerate(sample) if at and _MARKDOWN_RULE.fullmatch(line.strip()))
    if sum(line.count('"') for line in sample[:rule]) % 2 or "|" not in sample[rule - 1]:
        return None

    def cells(line: str) -> Row:
        if "|" not in line or _MARKDOWN_RULE.fullmatch(line.strip()):
            return ()
        inner = line.strip().removeprefix("|").removesuffix("|")
        return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]

    rows = _limited(map(cells, text.lines()), text)
    top = next((at for at, row in enumerate(rows) if row), 0)
    rows[top] = [name.strip("*`") for name in rows[top]]
    return from_rows(rows)

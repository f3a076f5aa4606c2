"""The keys under which the browser stores what a person said of a row. They are a stored format."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from hashlib import sha256

from calc.data.study import Study
from calc.data.table import NOTHING, Column, Table, fold
from calc.memo import remembered
from calc.progress import tracked
from calc.read import Source
from calc.sampling.row_ids import SEPARATOR

#: What a key opens with if the row has no response, and so holds for one file only.
WITHOUT_TEXT = "file:"
_TEXT_LENGTH, _ID_LENGTH = 20, 8


@dataclass(frozen=True, eq=False)
class Fingerprint:
    """Names for a table and its rows that come from every cell, and not from the order of either."""

    table: str
    rows: list[str]


class RowKeys(list[str]):
    """The key of each row of a study. Unlike a plain list, it can keep what is worked out from it."""


@remembered
def row_keys(study: Study, sources: tuple[Source, ...]) -> RowKeys:
    """A distinct key for each row of a study as it was read from `sources`, made of what a person saw.

    That is the prompt, the response, any criterion that the row is judged on, and the id. So a row has the
    same key in another run of the judge. Without a response nothing shows that two files have the same rows,
    and the keys hold for the first source alone.
    """
    responses = study.columns("response") or study.columns("text")
    if not responses:
        sheets = sorted(fingerprint(sheet.table).table for sheet in sources[0].sheets.values())
        file = _digest([study.settings.sheet or "", *sheets])[:_ID_LENGTH]
        return RowKeys(f"{WITHOUT_TEXT}{file}.{row}" for row in fingerprint(study.table).rows)
    criteria = [
        each for each in study.columns("criterion") if NOTHING.isdisjoint(map(fold, each.coded.values))
    ]
    texts = (*_by_name(study.columns("prompt")), *_by_name(responses), *criteria[:1])
    return _keys(texts[0], texts[1:], study.table[study.schema.ids[0]] if study.schema.ids else None)


@remembered
def _keys(first: Column, others: tuple[Column, ...], ids: Column | None) -> RowKeys:
    """Kept on a column, since a changed setting gives another study of the same columns."""
    texts = _digests([first, *others])
    if ids is None:
        return RowKeys(_listed((f"{text}." for text in texts), first.cells))
    pairs = zip(texts, _digests([ids]), strict=True)
    return RowKeys(_listed((f"{text}.{row_id[:_ID_LENGTH]}" for text, row_id in pairs), first.cells))


def text_in(key: str) -> str | None:
    """The part of a key that two rows share if they read the same. None for a row without a response."""
    return None if key.startswith(WITHOUT_TEXT) else key.partition(".")[0]


@remembered
def fingerprint(table: Table) -> Fingerprint:
    """The fingerprint of a table, which opens with its number of rows."""
    keys = _listed(_digests(_by_name(table)), table)
    return Fingerprint(f"{len(table)}-{_digest([*sorted(table.names), *sorted(keys)])}", keys)


def _by_name(columns: Iterable[Column]) -> list[Column]:
    return sorted(columns, key=lambda column: column.name)


def _digests(columns: Sequence[Column]) -> Iterator[str]:
    return map(_digest, zip(*(map(str.strip, column.cells) for column in columns), strict=True))


def _listed(digests: Iterable[str], like: Sized) -> list[str]:
    return _numbered(list(tracked("Fingerprinting the rows", digests, len(like))))


def _digest(cells: Iterable[str]) -> str:
    # Pasting and opening a file give different line endings.
    text = SEPARATOR.join(cells).replace("\r\n", "\n")
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:_TEXT_LENGTH]


def _numbered(digests: list[str]) -> list[str]:
    """Rows that are alike are told apart by their turn."""
    if len(set(digests)) == len(digests):
        return digests
    seen, keys = Counter[str](), []
    for digest in digests:
        keys.append(f"{digest}-{seen[digest]}" if seen[digest] else digest)
        seen[digest] += 1
    return keys

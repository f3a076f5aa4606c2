"""A file's bytes to a `Source`: with `archives`, the only user of chardet and python-calamine."""

import codecs
import io
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, TextIO

import chardet

from calc.errors import Refusal
from calc.progress import report
from calc.read import Source, limits, parse
from calc.read.formats import parse_stream
from calc.read.formats.text import report_reading
from judge_gap.inputs.encodings import CODE_PAGES, UNICODE

_LARGE, _BUFFER = 5_000_000, 1 << 20
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Bytes(Protocol):
    """Bytes, or what gives any slice of them. Those of a large file can then stay where they are."""

    def __len__(self) -> int: ...
    def __getitem__(self, part: slice, /) -> bytes: ...


def load(name: str, data: Bytes, encoding: str | None = None) -> Source:
    """A file's tables. Its kind is told from its contents, never its name. Raises `Refusal` if unreadable.

    `encoding` is for text that is not Unicode, in place of the guess.
    """
    limits.check_bytes(len(data), f"“{name}”")
    report("Opening the file")
    if data[:4] in (_ZIP, _OLD_WORKBOOK):
        from judge_gap.inputs import archives

        return Source(name, archives.unzip(data[:]) if data[:4] == _ZIP else archives.workbook(data[:]))
    found = _encoding_of(data[:], encoding)
    opened = partial(_opened, data, found)
    source = parse_stream(opened, name) if len(data) > _LARGE else parse(opened().read(), name)
    return source if found in UNICODE else replace(source, encoding=found)


def decode(data: bytes, encoding: str | None = None) -> str:
    """A text file's contents. `encoding` is as for `load`."""
    return _opened(data, _encoding_of(data, encoding)).read()


class _Reported(io.RawIOBase):
    """A file's bytes, which say how many of them have been read."""

    def __init__(self, data: Bytes) -> None:
        self._data, self._at = data, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        report_reading(self._at, len(self._data))
        piece = self._data[self._at : self._at + len(buffer)]
        buffer[: len(piece)] = piece
        self._at += len(piece)
        return len(piece)


def _opened(data: Bytes, encoding: str) -> TextIO:
    return io.TextIOWrapper(
        io.BufferedReader(_Reported(data), _BUFFER), encoding, errors="replace", newline=""
    )


def _encoding_of(data: bytes, chosen: str | None) -> str:
    """Unicode tells itself, so it can be joined with a file whose encoding the user had to name."""
    chosen = chosen and _codec_named(chosen)
    guess = chardet.detect(
        data, max_bytes=len(data) or 1, compat_names=False, include_encodings=(*UNICODE, *CODE_PAGES)
    )["encoding"]
    if chosen and not (guess or "").startswith("utf"):
        try:
            data.decode(chosen)
        except UnicodeError:
            raise Refusal(f"The file has bytes that are not {chosen}. Choose another encoding.") from None
        return chosen
    if guess is None:
        raise Refusal("This file is not text or a workbook. Save it as CSV, JSON, JSON Lines, xlsx or ods.")
    return guess


def _codec_named(name: str) -> str:
    try:
        "text".encode(name)
    except (LookupError, ValueError):
        known = ", ".join(f"{page} ({language})" for page, language in CODE_PAGES.items())
        raise Refusal(f"There is no encoding “{name}”. The usual ones are {known}.") from None
    return codecs.lookup(name).name

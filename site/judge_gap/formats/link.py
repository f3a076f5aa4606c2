"""A shared link: `VERSION.BODY.CHECKSUM`, in the fragment of an address, so that it reaches no server."""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from calc.data.table import Column, Table
from calc.errors import Refusal, Unsettled
from calc.read.source import Sheet, Source
from calc.settings import Settings, Typed
from judge_gap.formats.codecs import FLAG, TEXT, Fields, Many
from judge_gap.formats.tallies import codec_of

#: What is written. Earlier versions lack only last fields that have defaults, so the same layouts read them.
VERSION = 3
#: By version, what the rows in an earlier link were read by, so that they show the figures that they had.
EARLIER_ROWS: Mapping[int, Mapping[str, Typed]] = {
    1: {"item": [""], "repeats": "keep", "rules": "1"},
    2: {"rules": "2"},
}
#: Chat and mail programs pass on an address of this many characters whole.
COMFORTABLE_LENGTH = 2000
MAX_LENGTH = 1_000_000
MAX_UNPACKED_BYTES = 20_000_000

#: A link may bring along the punctuation of the sentence that it stood in.
_PARTS = re.compile(r"([0-9]{1,4})\.([A-Za-z0-9_-]+)\.([0-9a-f]{8})(?:[.,;:!?)\]>'\"*]|%[0-9A-F]{2})*")


@dataclass(frozen=True)
class Origin:
    """Where the numbers come from."""

    judge: tuple[str, ...] = ()
    human: tuple[str, ...] = ()
    synthetic: bool = False


@dataclass(frozen=True)
class NamedCells:
    """One column of the rows in a link."""

    name: str
    cells: tuple[str, ...]
    decimal_comma: bool = False


@dataclass(frozen=True)
class Link:
    """All that a link holds."""

    origin: Origin
    settings: Mapping[str, Typed]
    tallies: Mapping[str, Any] = field(default_factory=dict)  # by view
    #: These two are there only by the sender's choice.
    columns: tuple[NamedCells, ...] = ()
    rubric: str = ""
    #: The open questions that its result rests on.
    unsettled: tuple[Unsettled, ...] = ()

    def has_inputs_for(self, name: str) -> bool:
        """Whether a view can be worked out afresh, as for the reader's own table."""
        return bool(self.rubric if name == "lint" else self.columns)

    def sources(self) -> tuple[Source, ...]:
        """The link's rows as a table to read, if it has any."""
        table = Table(
            Column(each.name, each.cells, decimal_comma=each.decimal_comma) for each in self.columns
        )
        return (Source("link", {"": Sheet(table)}),) if self.columns else ()


ORIGIN = Fields(Origin, judge=(Many(TEXT), ()), human=(Many(TEXT), ()), synthetic=(FLAG, False))
COLUMNS = Many(Fields(NamedCells, name=TEXT, cells=Many(TEXT), decimal_comma=(FLAG, False)))

UNSETTLED = Many(Fields(Unsettled, asked=TEXT, assumed=TEXT))


class DamagedLink(Refusal):
    """A link that is not as it was written."""

    def __init__(self) -> None:
        super().__init__(
            "This link was cut short or altered, so it cannot be trusted. Ask for it again, whole."
        )


def write(link: Link) -> str:
    """The text that follows `link=` in an address."""
    content = {
        "origin": ORIGIN.encode(link.origin),
        "settings": dict(sorted(link.settings.items())),
        "tallies": {name: codec_of(name).encode(tally) for name, tally in link.tallies.items()},
        "columns": COLUMNS.encode(link.columns),
        "rubric": link.rubric,
    }
    if link.unsettled:
        content["unsettled"] = UNSETTLED.encode(link.unsettled)
    plain = json.dumps(content, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    unpacked = plain.encode(errors="replace")
    _check_size(len(unpacked), MAX_UNPACKED_BYTES, "bytes when unpacked")
    body = base64.urlsafe_b64encode(zlib.compress(unpacked, 9, wbits=-15)).decode().rstrip("=")
    text = f"{VERSION}.{body}.{_checksum(VERSION, body)}"
    _check_size(len(text), MAX_LENGTH, "characters")
    return text


def check_room_for(table: Table) -> None:
    """Refuse at once the rows that `write` would refuse only after long work."""
    size = sum(sum(map(len, column.cells)) for column in table)
    _check_size(size, MAX_UNPACKED_BYTES, "bytes or more when unpacked")


def read(text: str) -> Link:
    """What a link of this or an earlier version holds, or a refusal."""
    _check_size(len(text), MAX_LENGTH, "characters")
    parts = _PARTS.fullmatch(text)
    if not parts or parts[3] != _checksum(parts[1], parts[2]):
        raise DamagedLink
    if not 1 <= int(parts[1]) <= VERSION:
        raise Refusal(f"This link is of version {parts[1]}, which this release cannot read. Reload the page.")
    try:
        link = _link(json.loads(_inflate(base64.urlsafe_b64decode(parts[2] + "=="))))
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError, zlib.error):
        raise DamagedLink from None
    earlier = EARLIER_ROWS.get(int(parts[1]), {}) if link.columns else {}
    return replace(link, settings={**earlier, **link.settings})


def _link(content: Any) -> Link:
    Settings.parse(content["settings"])
    columns = COLUMNS.decode(content["columns"])
    if len({len(column.cells) for column in columns}) > 1:
        raise DamagedLink
    return Link(
        origin=ORIGIN.decode(content["origin"]),
        settings=content["settings"],
        tallies={name: codec_of(name).decode(stored) for name, stored in content["tallies"].items()},
        columns=columns,
        rubric=TEXT.decode(content["rubric"]),
        unsettled=UNSETTLED.decode(content.get("unsettled", [])),
    )


def _inflate(packed: bytes) -> bytes:
    unpacked = zlib.decompressobj(wbits=-15).decompress(packed, MAX_UNPACKED_BYTES + 1)
    if len(unpacked) > MAX_UNPACKED_BYTES:
        raise Refusal(f"This link unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")
    return unpacked


def _checksum(version: int | str, body: str) -> str:
    return f"{zlib.crc32(f'{version}.{body}'.encode()):08x}"


def _check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise Refusal(f"This link comes to {size:,} {unit}, and the limit is {limit:,}.")

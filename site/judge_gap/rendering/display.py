"""Numbers and words as they are printed. Nothing else rounds."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import SupportsFloat

from markupsafe import Markup, escape

from calc.stats.intervals import Estimate

DASH = "–"
Number = SupportsFloat | None


def number(value: Number, digits: int = 3, *, signed: bool = False) -> str:
    """A number to so many decimals, with a true minus sign. None is a dash."""
    if value is None:
        return DASH
    # The nudge rounds a half away from zero, as a pocket calculator does.
    size = f"{abs(float(value)) * (1 + 1e-12):,.{digits}f}"
    if not size.strip("0."):
        return size
    return f"−{size}" if float(value) < 0 else f"+{size}" if signed else size


def exact(value: Number) -> str:
    """A number with enough digits that the next step of some working comes out the same."""
    size = abs(float(value or 0))
    digits = min(12, max(5, 3 - math.floor(math.log10(size)))) if size else 5
    return number(value, digits).rstrip("0").rstrip(".")


def whole(value: Number) -> str:
    """A number without decimals, as "20,000"."""
    return number(value, 0)


def percent(value: Number, digits: int = 1) -> str:
    """A share as "12.1%"."""
    return DASH if value is None else f"{number(float(value) * 100, digits)}%"


def points(value: Number, digits: int = 1, *, signed: bool = True) -> str:
    """A difference of two rates, in percentage points."""
    return DASH if value is None else number(float(value) * 100, digits, signed=signed)


def span(estimate: Estimate | None, style: str = "percent") -> str:
    """An interval as "12.1% to 64.6%"."""
    return DASH if estimate is None else " to ".join(map(STYLES[style], estimate.interval))


def with_span(estimate: Estimate, style: str = "percent", *, signed: bool = False) -> str:
    """A value and its interval, as "12.1% (3.0% to 64.6%)". The style "score" has two decimals."""
    value, low, high = (
        number(each, 2, signed=signed) if style == "score" else STYLES[style](each)
        for each in (estimate.value, estimate.low, estimate.high)
    )
    return f"{value} ({low} to {high})"


def small_span(figure: str) -> Markup:
    """A value with what follows it in brackets set small, so that a narrow table can put it underneath."""
    value, bracket, rest = figure.partition(" (")
    return Markup("{} <small>({}</small>").format(value, rest) if bracket else escape(value)


def plural(how_many: int, one: str, many: str | None = None) -> str:
    """A count with its noun, as "1 miss" or "2 misses"."""
    return f"{how_many:,} {one if how_many == 1 else many or one + 's'}"


def listing(items: Iterable[str], last: str = "and") -> Markup:
    """Items as "a, b and c"."""
    *others, final = [*items] or [""]
    return Markup(f" {last} ").join([Markup(", ").join(others), final] if others else [final])


def dedent(block: Markup) -> Markup:
    """The lines of a block without the template's indentation."""
    lines = [line for line in str(block).splitlines() if line.strip()]
    margin = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    return Markup("\n".join(line[margin:] for line in lines))


def untagged(content: object) -> Markup:
    """Escaped text without our tags. Jinja's `striptags` would have to download every HTML entity."""
    return Markup(re.sub(r"<[^>]*>", "", escape(content)))


def printable(text: str) -> str:
    """Without the control characters that would drive a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


STYLES: dict[str, Callable[[Number], str]] = {"percent": percent, "points": points, "number": number}
FILTERS = {
    each.__name__: each
    for each in (
        number,
        exact,
        whole,
        percent,
        points,
        span,
        with_span,
        small_span,
        plural,
        listing,
        dedent,
        untagged,
    )
}


@dataclass(frozen=True)
class Terms:
    """The words for verdicts, which change when the judge picks one answer of two."""

    passes: str = "pass"
    fails: str = "fail"
    miss: str = "miss"
    misses: str = "misses"
    false_alarm: str = "false alarm"
    false_alarms: str = "false alarms"
    catch_rate: str = "catch rate"
    false_alarm_rate: str = "false-alarm rate"


def terms(pairwise: bool) -> Terms:
    """The words for a judge that passes and fails or, if `pairwise`, for one that picks an answer."""
    if not pairwise:
        return Terms()
    return Terms(
        "first",
        "second",
        "wrong first",
        "wrong firsts",
        "wrong second",
        "wrong seconds",
        "rate of agreeing when humans pick the second",
        "rate of disagreeing when humans pick the first",
    )

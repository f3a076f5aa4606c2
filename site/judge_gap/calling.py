"""What the command and the Python functions share: a view's options, files, and questions in words."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from calc.errors import Question, Refusal, Stop, Typed
from calc.read import Source, limits
from calc.settings import OPTIONS, Option

MAX_CHOICES_NAMED = 20
#: The views that take a rubric beside their tables, and what they do with it.
RUBRIC_USES = {
    "gap": "to name the rows that it quotes",
    "compare": "to name the rows that it quotes",
    "report": "to lint and to fingerprint",
}
#: The views that can be written as CSV.
WITH_CSV = ("plan", "rows")


class Spelling(Protocol):
    """How a caller writes settings: as options in a shell, or as keywords in Python."""

    def blank(self, setting: str) -> str:
        """A setting with a placeholder for its value."""

    def filled(self, typed: Mapping[str, Typed]) -> str:
        """Settings with their values, to be pasted."""

    def choice(self, value: str) -> str:
        """One value among several that a setting takes at once."""


def options_of(view: str) -> dict[str, Option]:
    """The settings that a view takes, by name."""
    return {
        name: option
        for name, option in OPTIONS.items()
        if view in option.views or not option.views or (view == "report" and "rows" not in option.views)
    }


def read_bytes(path: Path) -> bytes:
    """A file's contents. Raises `Refusal` if it is too large, or cannot be read."""
    try:
        limits.check_bytes(path.stat().st_size, f"“{path.name}”")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def table_in(name: str, data: bytes, encoding: str | None) -> Source:
    """The tables in a file's contents."""
    from judge_gap import files  # counts and frames need no chardet

    return files.load(name, data, encoding)


def text_in(data: bytes, encoding: str | None) -> str:
    """The text in a file's contents."""
    from judge_gap import files

    return files.decode(data, encoding)


def worded(stop: Stop, spelling: Spelling) -> str:
    """A stop's cause and, for a question, what to write to settle it."""
    if not isinstance(stop, Question):
        return stop.cause
    lines, setting, choices = [stop.cause], stop.setting, stop.choices
    if choices or not stop.offers:
        sorts = f" and {spelling.blank('fail_values')} (or {spelling.blank('ignore_values')})"
        lines.append(f"Settle it with {spelling.blank(setting)}{sorts * (setting == 'pass_values')}.")
    are_halves = OPTIONS[setting].shape == "pairs" and not all("=" in choice for choice in choices)
    if are_halves or setting in ("pass_values", "raters"):  # these take several of the choices at once
        lines[-1] += f" Choices: {', '.join(map(spelling.choice, choices))}" if choices else ""
    else:
        lines += [f"  {spelling.filled({setting: choice})}" for choice in choices[:MAX_CHOICES_NAMED]]
        lines += ["  …"] * (len(choices) > MAX_CHOICES_NAMED)
    lines += [f"  {spelling.filled(offer.settings)}  # {offer.words}" for offer in stop.offers]
    return "\n".join(lines)

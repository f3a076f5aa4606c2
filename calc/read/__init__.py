"""Text to a `Study`. A table gives the right result or one clear question, never a silent guess.

>>> read_text("judge,human\\npass,pass\\npass,fail").human.failing
('fail',)
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from calc.data.study import Study
from calc.errors import Refusal
from calc.progress import report
from calc.read.as_planned import settings_as_planned
from calc.read.formats import parse
from calc.read.reading import Reading
from calc.read.source import Source
from calc.settings import Settings

__all__ = ["Source", "parse", "read", "read_text"]


def read(sources: Sequence[Source], settings: Settings = Settings()) -> Study:  # noqa: B008 (it is frozen)
    """One study from the judges' inputs and then the humans'.

    Raises a `Question` or a `Refusal` about the table's shape. A doubt about one side's columns or values is
    raised when that side is used.
    """
    if not sources:
        raise Refusal("There is no table to read.")
    report("Working out what the columns hold")
    study = Reading(sources, settings).study()
    planned = settings_as_planned(study, settings)
    if planned is None:
        return study
    study = Reading(sources, planned).study()
    return replace(study, notes=(*study.notes, "The judge's values are read as they were for the plan."))


def read_text(text: str, **settings: Any) -> Study:
    """Read one table. The keywords are the fields of `Settings`."""
    return read([parse(text)], Settings(**settings))

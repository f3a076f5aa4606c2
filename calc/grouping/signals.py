"""Groupings that a table implies without a column for them: length, Markdown, citations, model family."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from calc.arrays import Floats, Mask
from calc.columns.names import model_family
from calc.data.study import Study
from calc.data.table import BLANK, Column
from calc.grouping.groups import Grouping, by_code, by_size
from calc.grouping.judges_words import judges_own
from calc.memo import remembered


class Marks:
    """A pattern in branches, each under a character that a text must hold to match it.

    Looking for one character is many times quicker than a search for several branches at once.
    """

    def __init__(self, branches: dict[str, str]) -> None:
        self.pattern = "|".join(branches.values())
        self.branches = {needed: re.compile(branch) for needed, branch in branches.items()}


MARKDOWN = Marks(
    {
        "*": r"\*\*[^\s*]",
        "`": r"``|`[^`\s][^`\n]{0,80}`",
        "": r"\n {0,8}(?:#{1,6} |[-*+>] |\d{1,2}[.)] |\|)",  # a text starts on a new line too
    }
)
CITATION = Marks({"/": r"://\w", "[": r"\[\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]"})
#: The labels that stand for more, and for less, of what a bias is said to favour.
HAVE_MORE = ("first is longer", "the judge's family", "has citations", "citations in the first only")
HAVE_LESS = ("second is longer", "another family", "no citations", "citations in the second only")


@dataclass(frozen=True, eq=False)
class Signal:
    columns: tuple[str, ...]
    #: What was measured in those columns, such as "characters".
    measure: str
    grouping: Grouping


def longer_answer(study: Study, rows: Mask) -> Signal | None:
    """For pairs of answers, from two length columns or else the two texts."""
    sizes = [column for column in study.columns("verbosity") if column.numbers is not None]
    pair = sizes if len(sizes) == 2 else _responses(study)
    if len(pair) != 2:
        return None
    first, second = (_lengths(column) if column.numbers is None else column.numbers for column in pair)
    codes = np.select([first > second, first < second, first == second], [0, 1, 2], BLANK)
    grouping = by_code(("first is longer", "second is longer", "same length"), codes, rows)
    return Signal((pair[0].name, pair[1].name), "which is longer", grouping)


def length(study: Study, rows: Mask) -> Signal | None:
    match _responses(study):
        case [response]:
            return Signal((response.name,), "characters", by_size(_lengths(response), rows))
    return None


def markdown(study: Study, rows: Mask) -> Signal | None:
    return _marks(study, rows, MARKDOWN, "Markdown")


def citations(study: Study, rows: Mask) -> Signal | None:
    return _marks(study, rows, CITATION, "citations")


def same_family(study: Study, rows: Mask) -> Signal | None:
    models = study.columns("model")
    if not models or study.pairwise:
        return None
    named = study.columns("judge-model")
    judges = _families(named[0]) if named else np.array(model_family(study.judge_name) or "")
    answerers = _families(models[0])
    if not (judges != "").any() or not (answerers != "").any():
        return None
    known = (judges != "") & (models[0].categories.codes != BLANK)
    codes = np.where(known, answerers != judges, BLANK)
    return Signal(
        (models[0].name,), "model family", by_code(("the judge's family", "another family"), codes, rows)
    )


#: What stands in for a mode's column when the table has none.
SIGNALS: dict[str, Callable[[Study, Mask], Signal | None]] = {
    "verbosity": length,
    "self-preference": same_family,
    "formatting": markdown,
    "authority": citations,
}


def _responses(study: Study) -> list[Column]:
    return [column for column in study.columns("response") if column.name not in judges_own(study)]


@remembered
def _lengths(column: Column) -> Floats:
    """Outer spaces and the kind of line ending depend on how a file was saved, so they do not count."""
    texts = map(str.strip, column.coded.values)
    lengths = np.array([len(text) - ("\r" in text and text.count("\r\n")) for text in texts], float)
    lengths[lengths == 0] = np.nan
    return lengths[column.coded.codes]


@remembered
def _marked(column: Column, marks: Marks) -> Mask:
    texts = column.coded.values
    marked = np.zeros(len(texts), bool)
    for needed, branch in marks.branches.items():
        marked[[at for at, text in enumerate(texts) if needed in text and branch.search("\n" + text)]] = True
    return marked[column.coded.codes]


def _marks(study: Study, rows: Mask, marks: Marks, name: str) -> Signal | None:
    match _responses(study):
        case [response]:
            filled = ~np.isnan(_lengths(response))
            grouping = by_code(
                (f"no {name}", f"has {name}"), _marked(response, marks).astype(np.intp), rows & filled
            )
            return Signal((response.name,), name, grouping)
        case [first, second]:
            labels = (f"{name} in the second only", "both or neither", f"{name} in the first only")
            grouping = by_code(
                labels, _marked(first, marks).astype(np.intp) - _marked(second, marks) + 1, rows
            )
            return Signal((first.name, second.name), name, grouping)
    return None


def _families(column: Column) -> "np.typing.NDArray[np.str_]":
    return np.array([model_family(value) or "" for value in column.coded.values])[column.coded.codes]

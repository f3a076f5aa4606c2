"""Finding the criteria in a rubric, in a whole judge prompt, or in a file of several.

Each prompt is cleaned and set out as an outline. What is no criterion is set aside, and the criteria are
looked for in the rest. Cleaning keeps the text's length, so every position is one in what the user typed.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from calc.errors import RubricRefusal
from calc.lint.rubric.asides import Aside, merged, set_aside
from calc.lint.rubric.cleaning import PLACEHOLDER, clean
from calc.lint.rubric.company import offered_grades, reconsider
from calc.lint.rubric.criteria import Criterion, Passage, passages_of, take_criteria
from calc.lint.rubric.lines import Node
from calc.lint.rubric.outline import outline
from calc.lint.rubric.prompts import Prompt, find_prompts, text_of
from calc.lint.rubric.titles import addresses_judge, plain

__all__ = ["Aside", "Criterion", "Part", "Passage", "Rubric", "read_rubric"]

MAX_RUBRIC_CHARACTERS = 200_000
MAX_LINES = 10_000
MAX_CRITERIA = 500
#: A placeholder with one of these in its name is to bring criteria.
BRINGS_CRITERIA = "rubric|criteri|checklist"

_BRINGS_CRITERIA = re.compile(BRINGS_CRITERIA, re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    """One judge's share of a text. Most texts have one part, and a file of several rubrics has one each."""

    #: The key or the variable that holds it, if any.
    name: str
    #: Indexes into the rubric's criteria.
    criteria: range
    #: What the judge is told outside any criterion, examples apart.
    shared: tuple[Passage, ...]
    #: The slots of a prompt template, such as `{reference}`.
    placeholders: tuple[str, ...]
    #: Those of them that are to bring criteria, such as `{rubric}`.
    awaited: tuple[str, ...]
    #: The grades that it offers or defines, in lower case.
    grades: frozenset[str]


@dataclass(frozen=True)
class Rubric:
    """A judge's rubric or prompt, divided into criteria. Every position is an index into `text`."""

    text: str
    criteria: tuple[Criterion, ...]
    parts: tuple[Part, ...]
    #: What is not checked, in the order of the text.
    asides: tuple[Aside, ...]


def read_rubric(text: str) -> Rubric:
    """Find the criteria in a text, which may have none. Raises `Refusal` if it is empty or too large."""
    if len(text) > MAX_RUBRIC_CHARACTERS:
        raise RubricRefusal(
            f"The rubric has {len(text):,} characters, and the limit is {MAX_RUBRIC_CHARACTERS:,}."
        )
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if (lines := text.count("\n") + 1) > MAX_LINES:
        raise RubricRefusal(f"The rubric has {lines:,} lines, and the limit is {MAX_LINES:,}.")
    if not text.strip():
        raise RubricRefusal("There is no rubric to check: its text is empty.")
    prompts = find_prompts(text)
    spans = [(0, 0), *(span for prompt in prompts for span in prompt.spans), (len(text), len(text))]
    asides = [Aside(before[1], after[0], "file") for before, after in pairwise(spans)]
    criteria: list[Criterion] = []
    parts = [_read_part(prompt, text, criteria, asides) for prompt in prompts]
    if len(criteria) > MAX_CRITERIA:
        raise RubricRefusal(f"The rubric has {len(criteria):,} criteria, and the limit is {MAX_CRITERIA:,}.")
    return Rubric(text, tuple(criteria), tuple(parts), merged(asides, text))


def _read_part(prompt: Prompt, text: str, criteria: list[Criterion], asides: list[Aside]) -> Part:
    """Read one prompt, adding to the file's criteria and asides."""
    own = text_of(prompt, text)
    placeholders, grades = tuple(dict.fromkeys(PLACEHOLDER.findall(own))), offered_grades(own)
    awaited = tuple(filter(_BRINGS_CRITERIA.search, placeholders))
    root = outline(clean(own), prompt.spans[0][0])
    is_prompt = bool(placeholders or addresses_judge(own)) or len(own) < len(text)
    for node in root.walk():
        if len(node.children) > 1:
            reconsider(node, grades, is_prompt=is_prompt)
    removed = set_aside(root)
    is_prompt |= any(reason in ("judge", "output") for _, reason in removed)
    first = len(criteria)
    criteria += take_criteria(root, text, is_prompt=is_prompt, awaits_criteria=bool(awaited))
    if len(criteria) == first and not awaited:  # then the procedure is all that says what to judge
        steps = {node for node, reason in removed if reason == "procedure" and node.kind != "prose"}
        root.children = sorted([*root.children, *steps], key=lambda node: node.start)
        removed = [(node, reason) for node, reason in removed if node not in steps]
        criteria += take_criteria(root, text, is_prompt=True, awaits_criteria=False)

    lines = root.walk()[1:]
    left = [line for line in lines if not line.taken]
    asides += [Aside(node.start, node.walk()[-1].end, reason) for node, reason in removed]
    asides += [_as_general(line) for line in left if line.title or line.prose]
    told = [line for node, reason in removed if reason != "example" for line in node.walk()]
    shared = [_with_title(line, text) for line in [*left, *told] if line.role != "example"]
    grades |= {plain(line.title) for line in lines if line.role == "level"}
    return Part(prompt.name, range(first, len(criteria)), tuple(shared), placeholders, awaited, grades)


def _as_general(line: Node) -> Aside:
    return Aside(line.start, line.end, "scale" if line.role in ("level", "scale") else "general")


def _with_title(line: Node, text: str) -> Passage:
    """A title may give the scale or the source: "Dimensions (1-5)", "Reference answer"."""
    if line.role == "level":
        return next(passages_of(line))
    return Passage(line.start, text[line.start : line.prose_start] + line.prose, line.role)

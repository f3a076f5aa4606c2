"""A row set for reading: what was asked, the answers, what the judge said of them, and all else."""

import re
from dataclasses import dataclass
from functools import cached_property

from calc.data.ratings import FAIL, PASS
from calc.data.table import Column
from calc.grouping import phrases
from calc.rows import Found
from calc.rows.places import Place, written
from calc.rows.review import Review
from calc.stats.counts import CELLS

#: A longer cell is a passage to read, whatever its column.
SHORT_CELL = 80
#: Of one cell, so that a search for one letter cannot swamp the page.
MOST_MARKS = 200
OUTCOMES = dict(zip(CELLS, ("both-pass", "miss", "false-alarm", "both-fail"), strict=True))


@dataclass(frozen=True)
class Cell:
    """A cell with its column's name, and where to mark what was looked for."""

    name: str
    text: str
    marks: tuple[tuple[int, int], ...] = ()

    @property
    def is_short(self) -> bool:
        """Whether it fits in a line, beside its name."""
        return len(self.text) <= SHORT_CELL and "\n" not in self.text

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The whole text in pieces, each with whether it is marked."""
        pieces, done = [], 0
        for start, end in self.marks:
            if end > (start := max(start, done)):
                pieces += [(self.text[done:start], False), (self.text[start:end], True)]
                done = end
        return [*pieces, (self.text[done:], False)]


@dataclass(frozen=True, eq=False)
class Card:
    """One row of those that were found. Each cell is in one of its parts, unless it is blank or a plan's."""

    found: Found
    row: int

    @property
    def places(self) -> tuple[Place, ...]:
        """Where it stood in the user's files."""
        return self.found.places.of(self.row)

    @property
    def place(self) -> str:
        """The same, in a few words."""
        return written(self.places)

    @property
    def outcome(self) -> str:
        """One of `OUTCOMES`, "unanswered" if only the judge's verdict is missing, or else empty."""
        found, sides = self.found, self.found.study.sides
        if (cell := int(found.cells[self.row])) >= 0:
            return OUTCOMES[CELLS[cell]]
        is_labelled = not found.aside and len(sides) == 2 and sides["human"].codes[self.row] >= 0
        return "unanswered" if is_labelled else ""

    @property
    def review(self) -> Review | None:
        """What a person said on a second look, if anything."""
        return None if self.found.aside else self.found.reviewed.reviews.get(self.row)

    @property
    def is_reviewable(self) -> bool:
        """Whether it is a disagreement, or was one when it was reviewed."""
        return self.outcome in ("miss", "false-alarm") or self.review is not None

    @property
    def should_pass(self) -> bool | None:
        """What the humans said, after any review. None without a label."""
        if self.review:
            return self.review.should_pass
        human = None if self.found.aside else self.found.study.sides.get("human")
        code = int(human.codes[self.row]) if human else None
        return code == PASS if code in (PASS, FAIL) else None

    @property
    def label(self) -> str:
        """The label as it is written, if one cell holds it and no review has found it wrong."""
        if self.should_pass is None or (self.review and self.review.label_is_wrong):
            return ""
        human = self.found.study.human
        is_one_cell = len(human.columns) == 1 and not human.is_review
        return self.found.table[human.columns[0]].cells[self.row].strip() if is_one_cell else ""

    @cached_property
    def parts(self) -> dict[str, list[Cell]]:
        """Its cells under "asked", "answers", "judged", "labelled", "passages" and "facts"."""
        schema, table = self.found.study.schema, self.found.table
        by_role = {
            "asked": schema.having("context", "prompt", "reference"),
            "answers": schema.having("response") or schema.having("text"),
            "judged": schema.having("judge", "score", "criterion", "rationale"),
            "labelled": schema.having("human", "person", "human-criterion", "note"),
        }
        bookkeeping = schema.having("plan")
        shown = (column for column in table if column.name not in bookkeeping)
        cells = {column.name: self._cell(column) for column in shown if column.cells[self.row].strip()}
        parts = {part: [cells.pop(name) for name in own if name in cells] for part, own in by_role.items()}
        return parts | {
            "passages": [cell for cell in cells.values() if not cell.is_short],
            "facts": [cell for cell in cells.values() if cell.is_short],
        }

    def _cell(self, column: Column) -> Cell:
        query, text = self.found.query, column.cells[self.row].strip()
        marks = [
            span for name, words in query.phrase if name == column.name for span in phrases.spans(text, words)
        ]
        if query.search:
            marks += [found.span() for found in re.finditer(re.escape(query.search), text, re.IGNORECASE)]
        return Cell(column.name, text, tuple(sorted(marks)[:MOST_MARKS]))

"""How the table was read, and why it could not be: shown with every view."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
from markupsafe import Markup

from calc.data.ratings import Verdicts
from calc.data.study import Study
from calc.data.table import Side, Table, fold
from calc.errors import NoHumanLabels, Question, RubricRefusal, Stop, or_stop
from calc.read.rating.raters import ColumnRater
from calc.sampling.judges import side_by_side
from calc.stats.intervals import Rate
from judge_gap.inputs import encodings
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import Medium, render
from judge_gap.views import columns, load_view
from judge_gap.views.view import Json

#: The settings that change how a table is read.
READING_SETTINGS = (
    *("judge", "human", "pass_values", "fail_values", "ignore_values", "pass_at", "human_pass_at"),
    *("flip", "where", "key", "pair_by", "sheet", "encoding", "use", "treat", "extract", "higher_wins"),
    *("threshold", "agreed", "unlabelled", "rater", "value", "sides", "repeats", "item"),
)
PREVIEW_ROWS, PREVIEW_COLUMNS, PREVIEW_TABLES = 5, 30, 4
#: Of so many sheets or fewer, any two are offered as a join.
MOST_SHEETS_PAIRED = 8


@dataclass(frozen=True)
class HowRead:
    """What the templates say of a reading, however far it got. A part is worked out only if it is shown."""

    work: Work
    view: str = "gap"

    @cached_property
    def study(self) -> Study | None:
        """None where reading stopped short of one table."""
        study = or_stop(lambda: load_view(self.view).as_read(self.work.study))
        return None if isinstance(study, Stop) else study

    @property
    def sides(self) -> dict[Side, Verdicts]:
        """Those that could be read."""
        return self.study.sides if self.study else {}

    @property
    def columns(self) -> Iterator[columns.Listed]:
        """Every column, with its role."""
        return columns.listed(self.work, self.study)

    @property
    def roles(self) -> dict[str, dict[str, str]]:
        """Those that a column can be given, under their headings."""
        return columns.CHOICES

    @property
    def members(self) -> dict[Side, list[Verdicts]]:
        """Each side as a whole or, where its raters' values are read in different ways, each of them."""
        return {side: self._members(verdicts) for side, verdicts in self.sides.items()}

    @property
    def can_swap_sides(self) -> bool:
        """Whether there is one column, or one table, for each side."""
        if self.work.settings.sides == "swapped":
            return True
        if len(columns.input_tables(self.work)) == 2 and not (self.study and self.study.judge_axis):
            return True
        return [len(each.columns) for each in self.sides.values() if each.raters] == [1, 1]

    @property
    def taken_to_pass(self) -> dict[str, str]:
        """The raters whose yes or 1 is read as a pass though nothing says so, each with that value."""
        raters = self.study.raters if self.study else {}
        plain = (each for each in self.sides.values() if each.taken_as == "verdicts" and not each.is_review)
        return {
            name: rater.verdicts.passing[0]
            for name in (name for each in plain if not each.pairwise for name in each.raters)
            if isinstance(rater := raters.get(name), ColumnRater) and rater.is_bare_boolean
            if rater.verdicts.passing and not rater.flipped
        }

    @property
    def flipping_them(self) -> str:
        """The option that reads those the other way round."""
        return f"--flip {shlex.quote(','.join(self.taken_to_pass))}"

    @property
    def flipped_criteria(self) -> list[str]:
        """The criteria on which pass and fail are swapped, as the settings name them."""
        flipped = self.work.settings.flip
        held = self.study.columns("criterion") if self.study and flipped else []
        return [name for name in flipped if any(fold(name) in map(fold, c.coded.values) for c in held)]

    @property
    def sheets(self) -> list[tuple[str, str]]:
        """Where an input has several sheets, each value of `Settings.sheet` with its words."""
        books = [list(source.sheets) for source in self.work.sources if len(source.sheets) > 1]
        pairs = (pair for book in books if len(book) <= MOST_SHEETS_PAIRED for pair in combinations(book, 2))
        choices = {name: name for book in books for name in book}
        choices |= {f"{one},{other}": f"{one} joined with {other}" for one, other in pairs}
        if chosen := self.work.settings.sheet:
            choices.setdefault(chosen, chosen.replace(",", " joined with "))
        return list(choices.items())

    @property
    def encoded(self) -> list[tuple[str, str, str]]:
        """Each file that is not Unicode: its name, its encoding, and a sample of its text."""
        return [(s.name, s.encoding, encodings.sample(s)) for s in self.work.sources if s.encoding]

    def _members(self, verdicts: Verdicts) -> list[Verdicts]:
        if len(verdicts.raters) < 2 or not self.study:
            return [verdicts]
        each = [self.study.raters[name].verdicts for name in verdicts.raters]
        are_alike = len({(own.threshold, own.flipped) for own in each}) == 1
        return [verdicts] if are_alike and set(verdicts.passing).isdisjoint(verdicts.failing) else each


def render_line(work: Work, medium: Medium, view: str = "gap") -> Markup:
    """The line on how a table was read, the account of its rows and columns, and any table of its judges."""
    study = load_view(view).as_read(work.study)
    has_judges = view in ("gap", "report") and len(study.judges) > 1 and len(study.sides) == 2
    return render(
        "reading",
        replace(medium, interactive=False) if view == "report" else medium,  # its controls list cells
        study=study,
        judges=side_by_side(study) if has_judges else None,
        quotes_cells=view != "report",
        **_shared(work, view),
    )


def as_json(study: Study) -> Json:
    """The account of rows, and each column's role."""
    account = study.account
    roles = ((name, study.schema[name]) for name in study.table.names)
    return {
        "rows": {
            "read": account.read,
            "counted": account.counted,
            "merged": account.merged,
            "left_out": account.left_out,
        },
        "reasons": [{"reason": each.reason, "rows": each.rows} for each in account.reasons],
        "columns": [{"name": name, "role": own.role, "reason": own.reason} for name, own in roles],
        "item": study.schema.item,
        "notes": study.notes,
    }


def render_stop(stop: Stop, work: Work, medium: Medium) -> Markup:
    """A refusal, or a question with the control that answers it, and a way to name the table's parts."""
    if isinstance(stop, RubricRefusal):
        return render("lint/refused", medium, stop=stop, is_empty=not work.rubric.strip())
    question = stop if isinstance(stop, Question) else None
    shared = _shared(work)
    study = shared["how"].study
    tables = [("", study.table)] if study else columns.input_tables(work)[:PREVIEW_TABLES]
    return render(
        "stop",
        medium,
        stop=stop,
        question=question,
        needs_labels=isinstance(stop, NoHumanLabels),
        judged=_judge_passes(study) if study else None,
        previews=[(name, _preview(table, question)) for name, table in tables],
        **shared,
    )


def _shared(work: Work, view: str = "gap") -> Json:
    settings = work.settings
    return {
        "how": HowRead(work, view),
        "settings": settings,
        "code_pages": encodings.CODE_PAGES,
        "reset": dict.fromkeys(
            name for name in READING_SETTINGS if getattr(settings, name) not in (None, ())
        ),
    }


def _judge_passes(study: Study) -> Rate | None:
    judge = study.sides.get("judge")
    return Rate(int(judge.passed.sum()), int(judge.given.sum())) if judge and not judge.pairwise else None


def _preview(table: Table, question: Question | None) -> Table:
    """The first rows, with the columns in question first, where a narrow screen shows them."""
    asked = {*question.raters, *question.choices} if question else set()
    names = sorted(table.names, key=lambda name: name not in asked)[:PREVIEW_COLUMNS]
    return Table(table[name] for name in names).take(np.arange(min(len(table), PREVIEW_ROWS)))

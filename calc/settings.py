"""Everything that a user can override. Options, controls and links all derive from these fields."""
# ruff: noqa: RUF009 (every default below is a `dataclasses.field`)

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from calc.errors import Refusal, Typed

__all__ = ["OPTIONS", "TREATMENTS", "Option", "Pairs", "Settings", "Typed", "number", "whole_number"]

Pairs = tuple[tuple[str, str], ...]


def number(text: str) -> float:
    """A finite number, written with a decimal point or comma."""
    value = float(text.replace(",", "."))
    if not math.isfinite(value):
        raise ValueError(text)
    return value


def whole_number(text: str) -> int:
    """A count: 0 or more. Its thousands may be set apart, as in 1,000."""
    if re.fullmatch(r"\d{1,3}([,\s]\d{3})+", text.strip()):
        text = re.sub(r"\D", "", text)
    if not 0 <= (value := int(text)) < 10**15:
        raise ValueError(text)
    return value


@dataclass(frozen=True)
class Option:
    """How one field of `Settings` is typed."""

    flag: str
    placeholder: str
    help: str
    shape: Literal["one", "list", "pairs"] = "one"
    convert: Callable[[str], Any] = str
    choices: tuple[str, ...] = ()
    #: The views that take it. Empty: it changes how the table is read, for every view.
    views: tuple[str, ...] = ()
    #: Whether an answer to a question is added to the list, and does not replace it.
    gathers: bool = False

    def parse(self, typed: Typed) -> Any:
        """The field's value from text. Raises a `Refusal` that says what the option takes."""
        texts = [typed] if isinstance(typed, str) else typed
        if self.shape == "pairs":
            pairs = tuple(typed.items() if isinstance(typed, Mapping) else map(self._pair, texts))
            for _, text in pairs:
                self._value(str(text))
            return tuple((name, str(text)) for name, text in pairs)
        values = tuple(map(self._value, texts))
        return values if self.shape == "list" else values[-1]

    def spell(self, value: Any) -> Typed:
        """The field's value as text that `parse` takes."""
        if isinstance(value, str) or self.shape == "one":
            return str(value)
        if self.shape == "list":
            return list(map(str, value))
        return dict(value) if len(dict(value)) == len(value) else [f"{name}={text}" for name, text in value]

    def _pair(self, text: str) -> tuple[str, str]:
        name, equals, value = text.partition("=")
        if not equals:
            raise Refusal(f"“{text}” is not of the form {self.placeholder}, which “{self.flag}” takes.")
        return name, value

    def _value(self, text: str) -> Any:
        if self.choices and text not in self.choices:
            raise Refusal(f"“{self.flag}” is one of {', '.join(self.choices)}, not “{text}”.")
        try:
            return self.convert(text)
        except ValueError:
            wanted = self.convert.__name__.replace("_", " ")
            raise Refusal(f"“{self.flag}” takes a {wanted}, not “{text}”.") from None


def _setting(flag: str, placeholder: str, help: str, *, default: Any = None, **how: Any) -> Any:
    option = Option(flag, placeholder, help, **how)
    return field(default=default if option.shape == "one" else (), metadata={"option": option})


def _choice(flag: str, choices: tuple[str, ...], help: str, **how: Any) -> Any:
    return _setting(flag, "|".join(choices), help, choices=choices, **how)


def _columns(flag: str, help: str, **how: Any) -> Any:
    return _setting(flag, "COL[,COL…]", help, shape="list", **how)


def _values(flag: str, help: str, **how: Any) -> Any:
    return _setting(flag, "V[,V…]", help, shape="list", gathers=True, **how)


TREATMENTS = ("numbers", "categories", "skip")
_PLANNING = ("plan", "label")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What the user has said about a table and a view. Each field is an option of the command.

    A value that the option would not take raises a `Refusal`. A list may be given as one text, and pairs as
    a dictionary.
    """

    judge: str | None = _setting(
        "judge", "COL", "the column of the judge's verdicts; several are its criteria"
    )
    human: tuple[str, ...] = _columns("human", "the column of human labels; several are put to a vote")
    pass_values: tuple[str, ...] = _values("pass", "the cell values that pass; COL=V speaks of one column")
    fail_values: tuple[str, ...] = _values("fail", "the cell values that fail")
    ignore_values: tuple[str, ...] = _values("ignore", "the cell values that are no verdict")
    pass_at: float | None = _setting("pass-at", "X", "scores of X or more pass", convert=number)
    human_pass_at: float | None = _setting(
        "human-pass-at", "X", "the same for humans, where their scale is another", convert=number
    )
    threshold: Pairs = _setting(
        "threshold",
        "COL=X",
        "scores of X or more pass, in one column; may repeat",
        shape="pairs",
        convert=number,
    )
    flip: tuple[str, ...] = _columns("flip", "swap pass and fail in these columns or criteria", gathers=True)
    agreed: str | None = _setting(
        "agreed", "COL", "the column that says whether a person agreed with the judge"
    )
    unlabelled: str | None = _choice(
        "unlabelled", ("agreed", "pass", "fail", "unseen"), "what people made of the rows without a label"
    )
    extract: Pairs = _setting(
        "extract",
        "COL=first|last",
        "read a text's first or last word as the verdict",
        shape="pairs",
        choices=("first", "last"),
    )
    higher_wins: tuple[str, ...] = _columns("higher-wins", "the scores of two answers; the higher one wins")
    rater: str | None = _setting("rater", "COL", "with a row for each rating: who gave it")
    value: str | None = _setting("value", "COL", "with a row for each rating: the rating")
    where: Pairs = _setting("where", "COL=VALUE", "keep only these rows; may repeat", shape="pairs")
    key: tuple[str, ...] = _columns("key", "what identifies a row, for a join or a plan; A=B pairs two names")
    pair_by: str | None = _choice("pair-by", ("key", "order"), "how the rows of two files are paired")
    sides: str | None = _choice("sides", ("kept", "swapped"), "whether the judge and the human change places")
    repeats: str | None = _choice(
        "repeats",
        ("keep", "drop", "vote"),
        "rows that repeat an id; drop keeps one, or none if they conflict",
    )
    item: tuple[str, ...] = _columns("item", "what rows share, such as a prompt; empty for nothing")
    held_out: str | None = _setting(
        "held-out", "PERCENT|COL=V[,V…]|none", "the rows to keep unread, for a last test of the judge"
    )
    sheet: str | None = _setting("sheet", "NAME[,NAME…]", "the sheet of a workbook; several are joined")
    encoding: str | None = _setting("encoding", "NAME", "of a file that is not Unicode, such as cp932")
    labels_chosen: str | None = _choice(
        "labels-chosen",
        ("random", "judge-verdict", "human-label", "by-hand"),
        "how the labelled rows were picked",
    )

    unanswered: str | None = _choice(
        "unanswered",
        ("ignore",),
        "let a bound hold on the rows that the judge answered, whatever the others would do",
        views=("gap", "estimate", "scores", "compare", "agreement"),
    )
    rules: str | None = _choice(
        "rules", ("1", "2"), "read as an earlier link's version did; it says so itself", views=("report",)
    )

    use: Pairs = _setting(
        "use", "ROLE=COL", "the column for a bias mode or another role; may repeat", shape="pairs"
    )
    treat: Pairs = _setting(
        "treat",
        "COL=numbers|categories|skip",
        "how a column is grouped; may repeat",
        shape="pairs",
        choices=TREATMENTS,
    )

    counts: tuple[int, ...] = _setting(
        "counts",
        "A,B,C,D",
        "instead of a table: both pass, misses, false alarms, both fail",
        shape="list",
        convert=whole_number,
        views=("gap", "estimate", "agreement"),
    )

    show: str | None = _choice(
        "show",
        ("misses", "false-alarms", "disagreements", "unanswered", "all"),
        "which rows to list (default: disagreements)",
        views=("rows",),
    )
    slice: Pairs = _setting("slice", "COL=GROUP", "only this group's rows", shape="pairs", views=("rows",))
    criterion: str | None = _setting("criterion", "NAME", "only the rows that name it", views=("rows",))
    phrase: Pairs = _setting(
        "phrase", "COL=WORDS", "only the rows with these whole words", shape="pairs", views=("rows",)
    )
    search: str | None = _setting("search", "TEXT", "only the rows with this in a cell", views=("rows",))

    budget: int | None = _setting(
        "budget", "N", "how many rows to label", convert=whole_number, views=_PLANNING
    )
    seed: int | None = _setting(
        "seed", "N", "another seed draws other rows (default: 0)", convert=whole_number, views=_PLANNING
    )
    purpose: str | None = _choice(
        "purpose", ("measure", "diagnose"), "what the labels are for (default: measure)", views=_PLANNING
    )
    page_labels: str = _choice(
        "page-labels",
        ("use", "ignore"),
        "whether labels given in the page count",
        default="use",
        views=("label",),
    )

    by: str | None = _setting(
        "by", "COL", "also give figures for each group of this column", views=("estimate", "agreement")
    )
    precision: float | None = _setting(
        "precision",
        "POINTS",
        "the wanted half-width of an interval",
        convert=number,
        views=("plan", "estimate"),
    )
    guess: tuple[float, ...] = _setting(
        "guess",
        "FLAGGED,PASSED",
        "the percentages of flagged and of passed rows on which humans would disagree",
        shape="list",
        convert=number,
        views=("plan", "estimate"),
    )
    traffic: tuple[int, ...] = _setting(
        "traffic",
        "PASSES,ROWS",
        "other traffic that only the judge saw",
        shape="list",
        convert=whole_number,
        views=("estimate",),
    )

    swapped: str | None = _setting(
        "swapped", "COL", "the judge's verdict with the answers swapped", views=("position",)
    )
    swapped_names: str | None = _choice(
        "swapped-names", ("answer", "slot"), "what the swapped verdict names", views=("position",)
    )
    against: str | None = _setting("against", "COL", "the second judge", views=("compare",))
    raters: tuple[str, ...] = _columns("raters", "the columns to compare", views=("agreement",))
    levels: tuple[str, ...] = _values("levels", "an ordered scale, lowest first", views=("agreement",))
    bands: str | None = _setting("bands", "NAME", "the published scale to read by", views=("agreement",))

    name_groups: tuple[str, ...] = _columns(
        "name-groups",
        "texts, ids or people that the report may quote, as groups or phrases",
        views=("report",),
    )
    judge_name: str | None = _setting("judge-name", "NAME", "what to call the judge", views=("report",))
    judge_version: str | None = _setting("judge-version", "TEXT", "the judge's version", views=("report",))
    date: str | None = _setting(
        "date", "YYYY-MM-DD", "the date of the run (default: today)", views=("report",)
    )

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if (value := getattr(self, name)) not in (None, ()):
                object.__setattr__(self, name, option.parse(option.spell(value)))

    @property
    def is_of_earlier_link(self) -> bool:
        """Whether the rows come from a link of an earlier version, so that no newer doubt may change them."""
        return self.rules is not None

    @property
    def is_of_version_1(self) -> bool:
        """Whether the rows come from a link of version 1, and so must show the figures that they had then."""
        return self.rules == "1"

    def answering(self, typed: Mapping[str, Typed]) -> "Settings":
        """These settings with an answer laid over them, as if its options were added to the command."""
        changes = {}
        for name, text in typed.items():
            option, present = OPTIONS[name], getattr(self, name)
            changes[name] = value = option.parse(text)
            if option.shape == "pairs":
                changes[name] = (*(pair for pair in present if pair[0] not in dict(value)), *value)
            elif option.gathers:
                changes[name] = tuple(dict.fromkeys(present + value))
        return replace(self, **changes)

    def typed(self) -> dict[str, Typed]:
        """The settings that are not at their defaults, as `parse` takes them."""
        changed = (field.name for field in fields(self) if getattr(self, field.name) != field.default)
        return {name: OPTIONS[name].spell(getattr(self, name)) for name in changed}

    @classmethod
    def parse(cls, typed: Mapping[str, Typed]) -> "Settings":
        """Settings from texts, as options and controls give them. An empty text leaves the default."""
        return cls(**{name: OPTIONS[name].parse(value) for name, value in typed.items() if value})


OPTIONS: dict[str, Option] = {setting.name: setting.metadata["option"] for setting in fields(Settings)}

"""The table of columns: a few values of each, its role, and the reason for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from calc.columns.roles import ROLES
from calc.data.schema import MEANINGS
from calc.data.study import Study
from calc.data.table import Column, Table
from calc.errors import Stop, or_stop
from calc.read.combine.parts import parts_of
from calc.settings import Settings
from judge_gap.inputs.work import Work

#: The roles that the user can give a column, under their headings.
CHOICES = {
    "Verdicts": {
        "judge": MEANINGS["judge"],
        "judge-too": "one more criterion of the judge",
        "human": MEANINGS["human"],
        "human-too": "one more person's labels, to vote",
        "agreed": "whether a person agreed with the judge",
    },
    "Rows": {
        "key": "part of the key",
        "item": "the item that rows share",
        "rater": "who rated (a row for each rating)",
        "value": "the rating (a row for each rating)",
    },
    "Texts and bias modes": {role: MEANINGS[role] for role in ROLES},
    "Others": {
        "numbers": "a slice, as numbers",
        "categories": "a slice, as categories",
        "skip": MEANINGS["skip"],
        "guess": "leave it to the guess",
    },
}
_WORDS = {**MEANINGS, "": "no role yet", "reshaped": "not in the table as read"} | {
    role: words for group in CHOICES.values() for role, words in group.items()
}
#: The settings that name columns, each for the role of the same name.
NAMING = ("judge", "human", "agreed", "rater", "value", "item", "key")
_VALUES_SHOWN, _CHARACTERS_SHOWN, _ROWS_SAMPLED = 3, 60, 200


@dataclass(frozen=True)
class Listed:
    """One row of the table of columns."""

    name: str
    values: tuple[str, ...]
    role: str
    reason: str

    @property
    def words(self) -> str:
        """What its role says of it."""
        return _WORDS[self.role]


def input_tables(work: Work) -> list[tuple[str, Table]]:
    """The inputs' own tables by name: the sheets that are read or, until that is settled, all of them."""
    parts = or_stop(lambda: parts_of(work.sources, work.settings.sheet))
    if not isinstance(parts, Stop):
        return [(part.name, part.sheet.table) for part in parts]
    return [(name or each.name, sheet.table) for each in work.sources for name, sheet in each.sheets.items()]


def listed(work: Work, study: Study | None) -> Iterator[Listed]:
    """The study's columns, then those of the inputs that reshaping used up. Without a study, the inputs'."""
    seen: set[str] = set()
    for column in study.table if study else ():
        assert study
        seen.update((column.name, *column.formerly))
        yield Listed(column.name, _few_values(column), *_role_in(study, column, work.settings))
    tables = input_tables(work)
    for title, table in tables:
        for column in (column for column in table if column.name not in seen):
            seen.add(column.name)
            role = chosen_role(work.settings, column)
            reason = "you chose it" if role else "reshaping or a join used it up" if study else ""
            origin = f"from “{title}”" * (len(tables) > 1)
            role = role or ("reshaped" if study else "")
            yield Listed(column.name, _few_values(column), role, "; ".join(filter(None, (reason, origin))))


def named_in(settings: Settings, setting: str, *known: str) -> tuple[str, ...]:
    """The columns that a setting of `NAMING` names. A `known` name is not split at its commas."""
    value = getattr(settings, setting) or ()
    if isinstance(value, tuple):
        return value
    return (value,) if value in known or setting != "judge" else tuple(value.split(","))


def chosen_role(settings: Settings, column: Column) -> str:
    """The role that the settings give a column, if any."""
    names = {column.name, *column.formerly}
    named = (setting for setting in NAMING if names.intersection(named_in(settings, setting, *names)))
    used = (role for role, name in settings.use if name in names and role in ROLES)
    return next(named, "") or next(used, "") or dict(settings.treat).get(column.name, "")


def _role_in(study: Study, column: Column, settings: Settings) -> tuple[str, str]:
    own, chosen = study.schema[column.name], chosen_role(settings, column)
    if chosen in ("key", "item") or (own.role, chosen) == ("human", "agreed"):
        return chosen, "you chose it"
    role = chosen if own.role == "slice" and chosen in ("numbers", "categories") else own.role
    return role, own.reason + "; rows that share it are one item" * (column.name in study.schema.item)


def _few_values(column: Column) -> tuple[str, ...]:
    filled = filter(None, map(str.strip, column.cells[:_ROWS_SAMPLED]))
    few = tuple(islice(dict.fromkeys(filled), _VALUES_SHOWN))
    return few if sum(map(len, few)) <= _CHARACTERS_SHOWN else few[:1]

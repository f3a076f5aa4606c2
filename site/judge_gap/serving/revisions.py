"""What the page's controls do to the settings, where that takes more than setting one of them.

Each function takes the work as it is shown and the user's own settings, which lack any adopted proposal.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from calc.columns.roles import ROLES
from calc.data.study import Study
from calc.data.table import Column, Side, Table
from calc.errors import Stop, or_stop
from calc.read.combine.parts import in_file
from calc.read.rating.choices import SORTING_SETTINGS
from calc.settings import TREATMENTS, Settings, Typed
from judge_gap.inputs.work import Work
from judge_gap.views.columns import NAMING, input_tables, named_in


def answer(work: Work, own: Settings, typed: Mapping[str, Typed]) -> Settings:
    """Take one of a question's offers."""
    return own.answering(typed)


def threshold(work: Work, own: Settings, raters: Sequence[str], value: str) -> Settings:
    """Give these raters a threshold, or with an empty value take theirs away."""
    if value:
        return own.answering({"threshold": dict.fromkeys(raters, value)})
    return replace(own, threshold=tuple(pair for pair in own.threshold if pair[0] not in raters))


def flip(work: Work, own: Settings, raters: Sequence[str]) -> Settings:
    """Swap pass and fail for these raters, or swap them back under whichever name that was done."""
    study = work.study
    if not all(study.raters[name].flipped for name in raters):
        return own.answering({"flip": raters})
    columns = [study.table[column] for name in raters for column in study.raters[name].verdicts.columns]
    names = {*raters, *(name for column in columns for name in (column.name, *column.formerly))}
    return replace(own, flip=tuple(name for name in own.flip if name not in names))


def swap_sides(work: Work, own: Settings) -> Settings:
    """Take the judge for the human, and the human for the judge."""
    own = replace(own, sides=None if own.sides == "swapped" else "swapped")
    if len(input_tables(work)) == 1:
        return own
    # A joined column is named for its side, so its choices go under its file's name, or else are asked again.
    study = _study(work)
    sided = [study.table[name] for name in study.schema.having("judge", "human")] if study else []
    own = renamed(own, {column.name: next(iter(column.formerly), None) for column in sided})
    if len(sided) != 2 or not (own.judge or own.human):
        return replace(own, judge=None, human=())
    judge, human = (
        column.formerly[-1] if column.side and column.formerly else column.name for column in sided
    )
    return replace(own, judge=human, human=(judge,))


def role(work: Work, own: Settings, column: str, value: str) -> Settings:
    """Give a column one of the roles of `views.columns.CHOICES`, in place of any that it had."""
    study = _study(work)
    held = study.table[column] if study and column in study.table else Column(column, ())
    had = study.schema[column] if study and column in study.table else None
    judges, humans = (study.schema.having(side) if study else () for side in ("judge", "human"))
    changes_side = {"judge": humans, "human": judges}.get(value) == (column,)
    if changes_side and (held.side or len(judges) == len(humans) == 1):
        return swap_sides(work, own)
    if own.sides and len(input_tables(work)) == 1:  # or it would swap this choice too
        own = _with_sides_named(own, study)
    kept = dict(own.treat).get(column)
    own = _released(own, {column, *held.formerly})
    if value == "guess":
        suggested = had.runners_up if had else ()
        return replace(own, use=tuple((r, name) for r, name in own.use if name or r not in suggested))
    if value in ROLES:
        return own.answering(
            {"use": {value: column}, "treat": {column: kept} if kept in TREATMENTS[:2] else {}}
        )
    if value in TREATMENTS:
        # Or the column would take the role that its name suggests, and be no slice.
        suggested = (had.role, *had.runners_up) if had and value != "skip" else ()
        vacated = {
            r: "" for r in suggested if r in ROLES and study and set(study.schema.having(r)) <= {column}
        }
        return own.answering({"treat": {column: value}, "use": vacated})
    setting = value.removesuffix("-too")
    beside = {"judge-too": judges, "human-too": humans, "key": (), "item": ()}.get(value)
    others = () if beside is None else named_in(own, setting) or beside
    names = tuple(dict.fromkeys(filter(None, (*others, column))))
    own = replace(own, agreed=None) if setting == "human" else own
    return own.answering({setting: ",".join(names) if setting == "judge" else names})


def side(work: Work, own: Settings, name: Side, value: str) -> Settings:
    """Read one side's verdicts from another column."""
    return role(work, own, value, name)


def sheet(work: Work, own: Settings, value: str) -> Settings:
    """Read another sheet, which is another table, or join one to the sheet that is read."""
    if own.sheet and own.sheet in value.split(","):
        return replace(
            _tied_to_files(own, [(own.sheet, table) for _, table in input_tables(work)[:1]]), sheet=value
        )
    return Settings(sheet=value or None, encoding=own.encoding)


def join(work: Work, own: Settings, earlier: int) -> Settings:
    """Keep the choices that were made for the `earlier` first inputs from reaching those that follow."""
    before = replace(work, sources=work.sources[:earlier], settings=own)
    tables = input_tables(before)
    if own.sides and len(tables) == 1:  # it would now swap the files
        own = _with_sides_named(own, _study(before))
    return _tied_to_files(own, tables)


REVISIONS: dict[str, Callable[..., Settings]] = {
    each.__name__: each for each in (answer, threshold, flip, swap_sides, role, side, sheet, join)
}


def _study(work: Work) -> Study | None:
    study = or_stop(lambda: work.study_as_read)
    return None if isinstance(study, Stop) else study


def _with_sides_named(settings: Settings, study: Study | None) -> Settings:
    judges, humans = (study.schema.having(side) if study else () for side in ("judge", "human"))
    return replace(settings, sides=None, judge=next(iter(judges), None), human=humans)


def _released(settings: Settings, names: Collection[str]) -> Settings:
    """Without whatever gives a role to the column of these names."""
    rest: dict[str, Typed] = {
        "use": {role: name for role, name in settings.use if name not in names},
        "treat": {name: how for name, how in settings.treat if name not in names},
    }
    for setting in NAMING:
        others = [name for name in named_in(settings, setting, *names) if name not in names]
        rest[setting] = ",".join(others) if setting == "judge" else others
    return Settings.parse(settings.typed() | rest)


def _tied_to_files(settings: Settings, tables: Sequence[tuple[str, Table]]) -> Settings:
    """A choice for “score” would also reach a joined file's column of that name."""
    owners = {
        name: [title for title, table in tables if name in table] for _, t in tables for name in t.names
    }
    return renamed(settings, {name: in_file(held[0], name) for name, held in owners.items() if not held[1:]})


def renamed(settings: Settings, names: Mapping[str, str | None]) -> Settings:
    """With each rater's choices under its new name, or dropped if it has none."""

    def moved(entry: str) -> str | None:
        old = next((name for name in names if entry.startswith(f"{name}=")), None)
        return entry if old is None else (new := names[old]) and new + entry[len(old) :]

    changes: dict[str, Typed] = {
        "threshold": {new: at for name, at in settings.threshold if (new := names.get(name, name))},
        "flip": [new for name in settings.flip if (new := names.get(name, name))],
        **{name: list(filter(None, map(moved, getattr(settings, name)))) for name in SORTING_SETTINGS},
    }
    return Settings.parse(settings.typed() | changes)

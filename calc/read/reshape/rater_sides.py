"""In a table with a row for each rating, which rows are the judge's and which the humans'."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from calc.arrays import Mask
from calc.columns import record_roles
from calc.columns.roles import BY_JUDGE, Role
from calc.data.table import Column, fold
from calc.errors import NoHumanLabels, Offer, Question, quoted
from calc.read.reshape import items
from calc.read.reshape.scores import Named, Rated

_MOST_OFFERS = 8
_KINDS = {
    "judge": record_roles.FROM_JUDGE,
    "human": record_roles.FROM_HUMAN,
    "program": record_roles.FROM_PROGRAM,
}


@dataclass(frozen=True, eq=False)
class Sides:
    """Each side's rows, and the user's names that were found among the raters."""

    judge: Mask
    human: Mask
    judges: tuple[str, ...]
    people: tuple[str, ...]
    #: The rows whose rater neither its name nor the user has placed.
    unknown: Mask
    #: What to ask if the humans' side is needed, and is missing.
    doubt: Question | None = None


def kind_of_rater(name: str) -> str:
    """ "judge", "human", "program", "unknown" or "blank"."""
    return next(
        (kind for kind, role in _KINDS.items() if role.fits(name)), "unknown" if name.strip() else "blank"
    )


def sides_of(rated: Rated, named: Named) -> Sides:
    """What the user names comes first, then what the raters' names say. The rest take the side left open."""
    source, typed = rated.source.coded, named.judge or ""
    kinds = np.array(list(map(kind_of_rater, source.values)))
    names = [typed] if _rows_of(rated, [typed]).any() else typed.split(",")
    judges, people = (tuple(n for n in own if _rows_of(rated, [n]).any()) for own in (names, named.human))
    picked, voting = _rows_of(rated, judges), _rows_of(rated, people)
    if (picked & voting).any():
        raise Question(f"{quoted(judges)} cannot be both the judge and the human.", "human")
    if people and (lost := [name for name in named.human if name not in people]):
        raise no_such_rater(rated, lost[0], "human")
    judge, human, program, unknown = (
        (kinds == kind)[source.codes] & ~(picked | voting)
        for kind in ("judge", "human", "program", "unknown")
    )
    judge |= picked | (program & _having(rated.name, BY_JUDGE))
    human = voting if people else human | (program & _having(rated.name, record_roles.PERSONS_SCORE))
    if bool(judges) != bool(people):
        judge, human = (judge, human | unknown) if judges else (judge if judge.any() else unknown, human)
    sides = Sides(judge, human, judges, people, unknown & (not judges and not people))
    return _with_programs(rated, sides, program & ~judge & ~human & rated.given)


def which_is_the_judge(rated: Rated) -> Question:
    """For raters whose names do not tell the sides. Each offer names every part."""
    names = rated.source.categories.values
    judges = [name for name in names if kind_of_rater(name) == "judge"]
    people = [name for name in names if name not in judges]
    parts = {"rater": rated.source.name, "value": ",".join(column.name for column in rated.values)}
    offers = []
    for judge in (judges or sorted(people, key=lambda name: kind_of_rater(name) == "human"))[:_MOST_OFFERS]:
        others = [name for name in people if name != judge]
        words = f"“{judge}” is the judge" + (f", and {quoted(others, 4)} the human" if others else "")
        offers.append(Offer(words, parts | {"judge": judge}))
    if judges:
        offers.append(Offer("They are all people", {**parts, "human": tuple(names)}))
    unplaced = [name for name in names if kind_of_rater(name) != "human"]
    cause = f"Each row is one rating, and “{rated.source.name}” holds {quoted(names)}. Which is the judge?"
    proposal = offers[0].words if judges or len(unplaced) == 1 else None
    return Question(cause, "judge", proposal=proposal, offers=tuple(offers))


def no_such_rater(rated: Rated, name: str, setting: str) -> Question:
    """For a name that the user mistyped."""
    choices = tuple(rated.source.categories.values[: items.MOST_VALUES])
    return Question(f"“{rated.source.name}” holds no rater “{name}”.", setting, choices)


def _rows_of(rated: Rated, names: Sequence[str]) -> Mask:
    """A rater is named by its source, its author, or SOURCE:SCORE."""
    wanted, rows = set(map(fold, names)) - {""}, np.zeros(len(rated.table), bool)

    def holding(column: Column, cells: set[str]) -> Mask:
        return np.array([fold(value) in cells for value in column.coded.values])[column.coded.codes]

    if wanted:
        for column in (rated.source, *(rated.part(record_roles.SCORE_AUTHOR) if rated.is_a_tools else ())):
            rows |= holding(column, wanted)
        for source, _, score in (name.partition(":") for name in wanted if ":" in name):
            rows |= holding(rated.source, {source}) & holding(rated.name, {score})
    return rows


def _having(column: Column, role: Role) -> Mask:
    return np.array(list(map(role.fits, column.coded.values)))[column.coded.codes]


def _with_programs(rated: Rated, sides: Sides, sent: Mask) -> Sides:
    """Scores that a program sent are the judge's where people labelled what no judge scored."""
    if not sent.any():
        return sides
    criterion = rated.criterion
    judged, labelled = (
        np.isin(criterion, criterion[side & rated.given]) for side in (sides.judge, sides.human)
    )
    taken = sent & (labelled & ~judged if sides.judge.any() else True)
    open_rows = sent & _having(rated.source, record_roles.FROM_ANYONE) & (~taken | (not sides.human.any()))
    sides = replace(sides, judge=sides.judge | taken)
    names = sorted(
        {f"{rated.source.cells[row]}:{rated.name.cells[row]}" for row in np.flatnonzero(open_rows).tolist()}
    )
    if not names or sides.people:
        return sides
    rater = {"rater": rated.source.name}
    if not sides.human.any():
        paired = [name for name in names if (_rows_of(rated, [name]) & judged).any()]
        groups = [*[paired] * bool(paired), *([name] for name in names if name not in paired)]
        offers = tuple(
            Offer(f"{quoted(group)} is what people said", {**rater, "human": tuple(group)})
            for group in groups[:_MOST_OFFERS]
            if (sides.judge & ~_rows_of(rated, group)).any()
        )
        cause = f"No score is marked as a human's. Did a script send people's labels, as {quoted(names)}?"
        doubt = NoHumanLabels(cause, "human", proposal=offers[0].words if paired else None, offers=offers)
        return replace(sides, doubt=doubt) if offers else sides
    if sides.judges or (sides.judge & labelled).any():
        return sides
    # The labels are of whole items, so any score may be what they are to be set against.
    built_in = ",".join(sorted(rated.source.values_at(sides.judge)))
    offers = (
        Offer(f"No, only “{built_in}” is the judge", rater | {"judge": built_in}),
        Offer(f"Yes, {quoted(names)} too", rater | {"judge": ",".join([built_in, *names])}),
    )
    cause = f"A script sent {quoted(names)}. Are those scores the judge's?"
    raise Question(cause, "judge", proposal=offers[0].words, offers=offers)

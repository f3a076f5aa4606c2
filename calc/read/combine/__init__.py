"""Several files or sheets to one table."""

from collections.abc import Sequence
from dataclasses import replace

from calc.columns import roles
from calc.columns.candidates import candidates, humans_among, judges_among
from calc.columns.profile import Profiles
from calc.data.table import Table, listed_names
from calc.read.combine.claims import ask_about_right_answers, claimed
from calc.read.combine.join import JoinChoices, join
from calc.read.combine.parts import Part, right_answers
from calc.read.reshape import pairs, raters
from calc.read.reshape.filters import filtered
from calc.read.source import Sheet
from calc.settings import Settings


def joined(judge: Part, others: Sequence[Part], settings: Settings) -> tuple[Sheet, Settings]:
    """The judge's table with each table of labels beside it, and the settings as they apply to that table."""
    ours = judge.sheet.table
    named = tuple(filter(ours.knows, listed_names(settings.judge or "", ours.knows)))
    # Once the user has said which file is whose, each file's verdicts go with it, whatever they are called.
    by_file = bool(settings.sides) and len(others) == 1
    own = named or (_verdicts_in(ours, but=right_answers(ours)) if by_file else ())
    sheet = claimed(judge, "judge", others[0].sheet.table, own)
    choices = JoinChoices(settings.key, settings.pair_by, settings.repeats, tuple(dict(settings.where)))
    for at, other in enumerate(others, 1):
        theirs = other.sheet.table
        twins = tuple(name for name in named if theirs.knows(name) and not roles.BY_JUDGE.fits(name))
        human = settings.human or twins or (_verdicts_in(theirs) if by_file else ())
        labels = claimed(other, "human", ours, human, at if len(others) > 1 else None)
        labels = filtered(
            labels, tuple(pair for pair in settings.where if pair[0] in theirs and pair[0] not in ours)
        )
        labels = pairs.in_order_of(labels, ours)
        if settings.repeats != "keep":
            labels = raters.one_row_per_response(labels, settings.key, human)
        sheet = join(sheet, labels, choices)
    if not (settings.human or settings.agreed or settings.is_of_version_1):
        ask_about_right_answers(ours, sheet.table)
    after = replace(
        settings,
        key=(),
        repeats="keep",
        sides=None,
        judge=",".join(sheet.table.heirs("judge", named)) or settings.judge,
        human=sheet.table.heirs("human", settings.human),
    )
    return pairs.winners_as_slots(sheet), after  # one file may name winners, and the other the pair


def _verdicts_in(table: Table, but: Profiles = ()) -> tuple[str, ...]:
    found = [each for each in candidates(table) if each not in but]
    return tuple(each.column.name for each in humans_among(found) or judges_among(found))

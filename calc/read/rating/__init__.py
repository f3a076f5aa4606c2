"""One table to a study: resolve its columns, read each rater, and check that the two sides fit together."""

from collections.abc import Sequence
from dataclasses import replace

from calc.columns import roles
from calc.columns.resolver import Resolution
from calc.data.plan_columns import HUMAN, has_plan
from calc.data.ratings import Rater, Verdicts
from calc.data.schema import HUMAN_ROLES, JUDGE_ROLES
from calc.data.study import Study
from calc.data.table import NOTHING, Column, Side, Table, fold
from calc.errors import Question, Stop, or_stop, settled
from calc.read.rating import fault_flags, placeholders, questions, shown_order, tallied
from calc.read.rating.humans import Reviewer, vote, with_silence
from calc.read.rating.raters import ColumnRater
from calc.read.rating.scales import pair_hint, scale_top
from calc.read.reshape.derived import extractions
from calc.read.source import Sheet
from calc.settings import Settings

_MOST_CRITERIA = 200


def study_of(sheet: Sheet, settings: Settings, judge_name: str = "") -> Study:
    """`judge_name` is what the judge is called where it is some of the input's rows, or one of its files."""
    table = sheet.table
    found = Resolution(table, settings)
    planned = has_plan(table) and HUMAN in table and not settings.human
    columns = _column_raters(sheet, settings, found, judge_name, planned=planned)
    judges, panel = ([columns[name] for name in found.schema.having(side)] for side in ("judge", "human"))
    for rater in columns.values():
        rater.peers = (*judges, *panel)
    raters: dict[str, Rater] = {**columns, **{judge.name: judge for judge in judges}}
    if settings.agreed and judges and panel:
        raters[panel[0].name] = Reviewer(panel[0], judges[0])

    def judged() -> Verdicts:
        if isinstance(found.judge, Question) and (offers := extractions(table)):
            raise replace(found.judge, offers=(*found.judge.offers, *offers))
        settled(found.judge)
        if not judges[0].ratings.scale.levels and (offers := extractions(table, among=judges[0].column.name)):
            raise Question(
                f"“{judges[0].name}” holds text. Where in it is the verdict?",
                "extract",
                proposal=offers[0].words,
                offers=offers,
            )
        placeholders.check("judge", judges[0].ratings.codes, table, settings)
        shown_order.check(table, judges[0], panel, settings)
        return (
            sheet.judged
            if sheet.judged and judges[0].column.name in sheet.judged.columns
            else judges[0].verdicts
        )

    def labelled() -> Verdicts:
        settled(found.humans)
        human = vote([raters[person.name].verdicts for person in panel])
        if planned or isinstance(judge, Stop):
            return human
        placeholders.check("human", human.codes, table, settings)
        tallied.check(table, judge, human, settings)
        if not (sheet.judged or settings.agreed):
            _check_fit(judges[0], panel)
            fault_flags.check(sheet, judges[0], panel)
        return with_silence(judge, human, settings.unlabelled or (settings.labels_chosen and "unseen"))

    judge = or_stop(judged)
    return Study(
        table,
        settings,
        found.schema,
        judge,
        or_stop(labelled),
        sheet.ledger,
        raters,
        judges=found.judges,
        judge_name=judges[0].name if judges else "",
        notes=(*sheet.notes, *shown_order.notes(shown_order.chosen_flags(table, found.schema))),
    )


def _column_raters(
    sheet: Sheet, settings: Settings, found: Resolution, judge_name: str, *, planned: bool
) -> dict[str, ColumnRater]:
    """Any column can be compared with another, and none is read until it is."""
    table, schema = sheet.table, found.schema
    compared = [
        table[name]
        for name in (*schema.having("judge", "human", "swapped"), *settings.raters)
        if name in table
    ]
    flags = shown_order.chosen_flags(table, schema)
    hint = "yes" if flags else pair_hint(table, compared)
    criteria = _criteria(table, schema.having("criterion"))
    judges_names = tuple(name for judge in schema.having("judge") for name in table[judge].formerly)

    def rater(column: Column) -> ColumnRater:
        role = schema[column.name].role
        side: Side | None = "judge" if role in JUDGE_ROLES else "human" if role in HUMAN_ROLES else None
        is_whole = side == "human" and (planned or sheet.labels_whole_items or settings.agreed)
        name = judge_name if judge_name and role == "judge" else column.name
        own = _for_plan(settings) if planned and role == "human" else settings
        own_hint = "no" if role == "human" and settings.agreed else hint
        if side and side == role:
            column = placeholders.without_placeholders(column, side, table, settings)
        as_written = ColumnRater(
            name,
            side,
            column,
            own,
            own_hint,
            None if is_whole else criteria,
            judges_names * (side == "human"),
        )
        if side in flags and role not in ("score", "swapped"):
            return shown_order.turned_back(as_written, flags[side])
        return as_written

    return {column.name: rater(column) for column in table}


def _criteria(table: Table, names: Sequence[str]) -> Column | None:
    """The criterion that each row was judged on, and not one that is cited where a row fails."""
    few = (table[name] for name in names if len(table[name].coded.values) <= _MOST_CRITERIA)
    return next((column for column in few if NOTHING.isdisjoint(map(fold, column.coded.values))), None)


def _for_plan(settings: Settings) -> Settings:
    """A plan is filled in with "pass" and "fail", whatever words the judge uses."""
    if not (settings.pass_values and settings.fail_values):
        return settings
    return replace(
        settings, pass_values=(*settings.pass_values, "pass"), fail_values=(*settings.fail_values, "fail")
    )


def _check_fit(judge: ColumnRater, panel: Sequence[ColumnRater]) -> None:
    """Raises a question where one side shows that the other may have been misread."""
    scored = [person for person in panel if person.verdicts.threshold is not None]
    shared = [
        rater
        for rater in (judge, *scored[:1])
        if rater.verdicts.threshold is not None and not rater.choices.is_own_threshold
    ]
    if len(shared) == 2 and scale_top(judge.ratings.scale) != max(scale_top(p.ratings.scale) for p in scored):
        raise scored[0].threshold_question("human_pass_at")
    for one, other in ((judge, panel[0]), (panel[0], judge)):
        if other.choices.says_which_passes or not other.verdicts.given.any():
            continue
        if (
            one.verdicts.pairwise
            and one.verdicts.given.any()
            and other.ratings.scale.kind not in ("pair", "ordered")
        ):
            raise _which_is_first(one, other)
        harm = next(filter(roles.HARM.fits, one.verdicts.failing), None)
        if harm and other.is_bare_boolean:
            raise other.polarity_question(
                f"In “{other.name}”, yes or 1 may mean “{harm}”. Which value passes?"
            )


def _which_is_first(pair: ColumnRater, other: ColumnRater) -> Question:
    cause = (
        f"“{pair.name}” names the better of two answers. "
        f"Which values of “{other.name}” mean that the first wins (pass), and which the second?"
    )
    return questions.sorting(other.subject(), cause, {}, (), propose=False)

"""Which columns of a file hold its side's verdicts, where their names alone would not tell."""

from collections import Counter
from dataclasses import replace

from calc.columns import roles
from calc.columns.candidates import candidates, could_be_verdicts, humans_among, of_side
from calc.columns.profile import Profile, may_be_a_rating, names_of, profile, profiles
from calc.columns.roles import Claim
from calc.data.table import Side, Table
from calc.data.values import values_of
from calc.errors import Offer, Question, quoted
from calc.memo import remembered
from calc.read.combine.parts import Part, right_answers
from calc.read.source import Sheet

#: In so many rows, two sides seldom give the very same ratings.
MIN_ROWS_FOR_A_COPY = 30


@remembered
def claimed(
    part: Part, side: Side, other: Table, chosen: tuple[str, ...], number: int | None = None
) -> Sheet:
    """The sheet with its verdict columns named for its side.

    `other` is the table that it is to be joined with, and `chosen` are the columns that the user named.
    `number` tells one of several human files from the others.
    """
    table = part.sheet.table
    named = [profile(table.named(name, side)) for name in chosen if table.knows(name)]
    theirs = {each.name.terms for each in profiles(other)}
    firm = _firm(table, side)
    if named:
        found = [each for each in named if each.name.terms in theirs or number or each not in firm]
    elif firm:
        found = firm if number and len(firm) == 1 else []
    elif side == "human" and _has_both_sides(other) and not _bare(table):
        found = []  # only more columns about the same items
    else:
        found = _likeliest(table, other, side)
    if not found:
        return part.sheet
    columns = {
        each.column: replace(
            each.column.renamed(
                f"human {number}" if number and len(found) == 1 else _name(each, side, number)
            ),
            side=side,
        )
        for each in found
    }
    note = f"The {side}'s verdicts are from “{part.name}”."
    if number:
        note = f"“{next(iter(columns.values())).name}” is from “{part.name}”."
    return part.sheet.then(Table(columns.get(column, column) for column in table), note)


def ask_about_right_answers(judged: Table, joined: Table) -> None:
    """A `ground_truth` in the judge's file neither outranks the labels that were joined to it, nor votes."""
    answers = names_of(right_answers(judged))
    rated = [each for each in candidates(joined) if each.column.name not in answers] if answers else []
    labels = names_of(humans_among([e for e in rated if e.side == "judge" or e.column.name not in judged]))
    if labels:
        offers = tuple(Offer(f"The labels are in {quoted(own)}", {"human": own}) for own in (labels, answers))
        cause = (
            f"In the judge's file, {quoted(answers)} may be the task's right answer. Where are the labels?"
        )
        raise Question(cause, "human", proposal=offers[0].words, offers=offers)


def _name(found: Profile, side: Side, number: int | None) -> str:
    return f"{side}{f' {number}' if number else ''}.{found.column.name}"


def _firm(table: Table, side: Side) -> list[Profile]:
    return [
        each
        for each in of_side(candidates(table), side)
        if each.claim >= Claim.NAMED and each.kind != "blank"
    ]


def _has_both_sides(table: Table) -> bool:
    return bool(_firm(table, "judge") and _firm(table, "human")) and not right_answers(table)


def _bare(table: Table) -> list[Profile]:
    """A plain `label`, `score` or `overall`."""
    rated = could_be_verdicts(table)
    return [
        each
        for each in rated
        if (each.claim == Claim.LEANING and each.is_bare) or each.name.says("^overall$")
    ]


def _likeliest(table: Table, other: Table, side: Side) -> list[Profile]:
    """A verdict on the whole if the other file has one too. Else what both share, else any ratings."""
    bare, twins = _bare(table), _twins(table, other)
    if bare and (not twins or _bare(other) or _firm(other, "human" if side == "judge" else "judge")):
        own = [each for each in bare if not _is_copy(each, other)] or bare
        return (side == "judge" and of_side(own, side)) or own
    copies = [each for each in twins if _is_copy(each, other)]
    rated, doubtful = (
        [each for each in twins if each not in copies],
        [e for e in copies if e.claim <= Claim.LEANING],
    )
    if rated and doubtful:
        _ask_about_copies(rated, doubtful)
    if rated or any(each.claim == Claim.RATER for each in of_side(candidates(table), side)):
        return rated
    free = [
        each
        for each in could_be_verdicts(table)
        if each.claim in (Claim.NONE, Claim.LEANING) and each not in copies
    ]
    plain = [each for each in free if each.side or each.names_a_quality or each.name.says("^value$")]
    if len(plain) > 1:
        return free
    return plain or [each for each in free if each.kind == "verdicts"] or free or doubtful


def _twins(table: Table, other: Table) -> list[Profile]:
    """The ratings that both files have under one name, whatever it is."""
    theirs = {each.name.terms: each for each in profiles(other)}
    both = [
        each for each in profiles(table) if each.name.terms in theirs and each.kind not in ("text", "blank")
    ]
    likely = {each.name.terms for side in (table, other) for each in could_be_verdicts(side)}
    found = [
        e for e in both if e.name.terms in likely or e.names_a_quality or _is_unlike(e, theirs[e.name.terms])
    ]
    nests = {each.column.name.rpartition(".")[0] for each in found} - {""}
    levels = {level for each in found for level in _counts(each)}

    def goes_with_them(each: Profile) -> bool:
        """As a key beside theirs does, or a criterion on which every item has the same rating."""
        name = each.column.name
        if name.rpartition(".")[0] in nests:
            return each.kind == "verdicts" or not roles.ABOUT_A_RATING.fits(name)
        is_alike = len(found) > 1 and each.column.distinct == 1 and _counts(each).keys() <= levels
        return is_alike and may_be_a_rating(name)

    return [each for each in both if each in found or goes_with_them(each)]


def _is_unlike(one: Profile, other: Profile) -> bool:
    """Verdicts that differ between the files are ratings, even under a name that suggests something else."""
    return (
        one.kind == other.kind == "verdicts"
        and not values_of(one.column).numbers - {"0", "1"}
        and not roles.ID.fits(one.column.name)
        and len(one.column.cells) == len(other.column.cells)
        and _counts(one) != _counts(other)
    )


def _is_copy(found: Profile, other: Table) -> bool:
    twin = next((each for each in profiles(other) if each.name.terms == found.name.terms), None)
    is_telling = len(other) >= MIN_ROWS_FOR_A_COPY or found.claim > Claim.LEANING
    if twin is None or not is_telling:
        return False
    return list(found.column.cells) == list(twin.column.cells) or (
        found.claim == Claim.NONE and not found.names_a_quality and _counts(found) == _counts(twin)
    )


def _counts(found: Profile) -> Counter[str]:
    return values_of(found.column).counts


def _ask_about_copies(rated: list[Profile], copies: list[Profile]) -> None:
    few, more = ([each.column.name for each in found] for found in (rated, [*rated, *copies]))
    same = quoted(more[len(few) :])
    offers = (
        Offer(f"Only {quoted(few)}", {"judge": ",".join(few)}),
        Offer(f"{same} too", {"judge": ",".join(more)}),
    )
    cause = f"Both files hold the same values in {same}, which may describe the items. Which are ratings?"
    raise Question(cause, "judge", proposal=offers[0].words, offers=offers)

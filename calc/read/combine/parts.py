"""Several inputs: which sheets are read, and which hold the judge's verdicts and which the humans' labels."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate, permutations

from calc.columns import roles
from calc.columns.candidates import candidates, could_be_verdicts, judges_among, of_side
from calc.columns.names import read_name
from calc.columns.profile import Profile
from calc.columns.roles import Claim
from calc.data import keys
from calc.data.table import Column, Side, Table, fold
from calc.errors import Offer, Question
from calc.memo import remembered
from calc.read import limits
from calc.read.combine.matching import best_matching, is_id, shared_columns
from calc.read.formats.grid import distinct_names
from calc.read.reshape import items, runs
from calc.read.source import Sheet, Source

#: Stands for a column in `Settings.where`, when each judge has a file.
FILE = "file"


@dataclass(frozen=True)
class Part:
    """One table among the inputs."""

    name: str
    sheet: Sheet


def parts_of(sources: Sequence[Source], wanted: str | None) -> list[Part]:
    """The tables to read. `wanted` names a sheet, or several with commas between."""
    names = distinct_names(source.name or f"file {at}" for at, source in enumerate(sources, 1))
    known = {fold(name): name for source in sources for name in source.sheets if name}
    titles = (
        ()
        if not wanted
        else (fold(wanted),)
        if fold(wanted) in known
        else tuple(map(fold, wanted.split(",")))
    )
    if not set(titles) <= known.keys():
        raise Question(f"There is no sheet “{wanted}”.", "sheet", tuple(known.values()))
    chosen = (
        _chosen(source, name, titles, len(sources) == 1) for name, source in zip(names, sources, strict=True)
    )
    return [part for parts in chosen for part in parts]


def in_file(file: str, column: str) -> str:
    """The name by which a choice reaches a column in one of several tables, and not its namesakes."""
    return f"{file}:{column}"


@remembered
def told_apart(part: Part) -> Part:
    """The same table, whose columns also answer to their names `in_file`."""
    columns = (c.recast(formerly=(in_file(part.name, c.name), *c.formerly)) for c in part.sheet.table)
    return Part(part.name, part.sheet.then(Table(columns)))


def versions(parts: Sequence[Part]) -> list[Part]:
    """Where two judges are wanted, the tables that hold one each: those that are not plainly labels."""

    def is_a_judges(part: Part) -> bool:
        table = part.sheet.table
        if _named_for(part.name) < 0 or _sides_in(table) == {"human"}:
            return False
        has_twin = any(set(table.names) == set(p.sheet.table.names) for p in parts if p is not part)
        return has_twin or "judge" in _sides_in(table, leaning=True)

    found = list(filter(is_a_judges, parts))
    if len(found) < 2 or as_one(found[0], tuple(found[1:])):
        return []
    first, second = (part.sheet for part in found[:2])
    holds_both = len(judges_among(candidates(first.table))) > 1 or runs.judge_axes(first)
    brings_labels = "human" in _sides_in(second.table, leaning=True) - _sides_in(first.table, leaning=True)
    return [] if holds_both or brings_labels else found


def by_side(
    parts: Sequence[Part], judges: Collection[Part], sides: str | None
) -> tuple[list[Part], list[Part]]:
    """The judges' tables, and those to join to them. Headers tell first, then the files' names, then order.

    `judges` are those that the user has named as such, and `sides` is that setting.
    """
    leans = _leans(parts, judges)
    if len(parts) == 2 and not sides and leans == [0, 1] and not any(_sides_in(p.sheet.table) for p in parts):
        offers = (
            Offer(f"“{p.name}” is the judge's", {"sides": how})
            for p, how in zip(parts, ("kept", "swapped"), strict=True)
        )
        raise Question(
            "The judge's file comes first, but the second is named like it. Which is it?",
            "sides",
            offers=tuple(offers),
        )
    if (
        len(parts) == 2
        and sides
        and min(leans) >= 0
        and not _sides_in(parts[1].sheet.table) - _sides_in(parts[0].sheet.table)
    ):
        leans = [1, -1]
    if max(leans) < 1:
        leans[leans.index(max(leans))] = 1
    if min(leans) == 0:
        leans[len(leans) - 1 - leans[::-1].index(0)] = -1
    headers = [set(part.sheet.table.names) for part in parts]
    of_judges = [header for header, lean in zip(headers, leans, strict=True) if lean > 0]
    ours = [
        p
        for p, header, lean in zip(parts, headers, leans, strict=True)
        if lean > 0 or (not lean and header in of_judges)
    ]
    theirs = [part for part in parts if part not in ours]
    return (theirs, ours) if sides == "swapped" and len(ours) == len(theirs) == 1 else (ours, theirs)


def right_answers(table: Table) -> list[Profile]:
    """A `ground_truth` beside other verdicts, and no plainer labels. It may be what the judge was given."""
    labels = [each for each in of_side(candidates(table), "human") if each.is_firm]
    if not labels or not all(each.fits(roles.RIGHT_ANSWER) for each in labels):
        return []
    others = (each for each in could_be_verdicts(table) if each not in labels)
    return labels if any(each.claim > Claim.HINT or each.names_a_quality for each in others) else []


def _leans(parts: Sequence[Part], judges: Collection[Part]) -> list[int]:
    """For each part, 1 if it seems to be a judge's, −1 the humans', and 0 if nothing tells."""
    held = [_sides_in(part.sheet.table) for part in parts]
    held = [
        set() if sides == {"human"} and right_answers(part.sheet.table) else sides
        for part, sides in zip(parts, held, strict=True)
    ]
    are_alike = all(sides == held[0] for sides in held)
    are_versions = len({read_name(part.name).without(roles.VERSION) for part in parts}) == 1 and any(
        map(roles.BY_VERSION.fits, (p.name for p in parts))
    )

    def lean(part: Part, sides: set[Side | None]) -> int:
        if part in judges or (are_alike and (len(sides) == 2 or (are_versions and "human" not in sides))):
            return 1
        if len(sides) == 2:  # a sheet of labels often still holds the judge's verdicts
            return -1 if {"judge"} in held and {"human"} not in held and part is not parts[0] else 1
        by_header = ("judge" in sides) - ("human" in sides)
        return (
            (_named_for(part.name) or max(by_header, 0)) if are_alike else by_header or _named_for(part.name)
        )

    return list(map(lean, parts, held))


@remembered
def as_one(first: Part, others: tuple[Part, ...]) -> Part | None:
    """Files with the same columns and different items, as one. None if they are about the same items."""
    if not all(_has_other_items(first.sheet.table, part.sheet.table) for part in others):
        return None
    parts = (first, *others)
    limits.check_records(sum(len(part.sheet.table) for part in parts))
    tables = [Table([Column(FILE, [p.name] * len(p.sheet.table)), *p.sheet.table]) for p in parts]
    notes = tuple(dict.fromkeys(note for part in parts for note in part.sheet.notes))
    starts = zip(others, accumulate(map(len, tables)), strict=False)
    ledger = reduce(lambda whole, more: whole.plus(more[0].sheet.ledger, more[1]), starts, first.sheet.ledger)
    note = f"Read {len(parts)} files of different items as one table."
    return Part(
        first.name, replace(first.sheet, notes=notes).then(keys.stacked(tables), note, history=ledger)
    )


def _has_other_items(one: Table, other: Table) -> bool:
    if set(one.names) != set(other.names):
        return False
    shared = shared_columns(one, other)
    if len(one) == len(other) and not any(map(is_id, shared)):
        return False  # they may be the same items in the same order
    ids = [column.name for column in items.ids_in(one)]
    if ids and all(set(one[name].coded.values) & set(other[name].coded.values) for name in ids):
        return False
    return not best_matching(shared, keys.keys_of([], len(one)), min(len(one), len(other)))


@remembered
def _chosen(source: Source, name: str, wanted: tuple[str, ...], alone: bool) -> list[Part]:
    """The sheets of one input that hold verdicts."""
    sheets = [
        Part(title, sheet)
        for title, sheet in source.sheets.items()
        if not sheet.is_hidden or fold(title) in wanted
    ]
    if len(sheets) == 1:
        return [replace(sheets[0], name=name)]
    named = [part for title in wanted for part in sheets if fold(part.name) == title]
    if len(named) > 1:
        return named
    useful = named or [part for part in sheets if _sides_in(part.sheet.table, leaning=True)] or sheets
    whole = [part for part in useful if len(_sides_in(part.sheet.table, leaning=True)) == 2]
    if sum("human" in _sides_in(part.sheet.table, leaning=True) for part in useful) > len(whole):
        whole = [part for part in whole if not right_answers(part.sheet.table)]
    if len(whole or useful) == 1:
        part = (whole or useful)[0]
        return [Part(name, part.sheet.then(part.sheet.table, f"Read the sheet “{part.name}”."))]
    sides = {side for part in useful for side in _sides_in(part.sheet.table)}
    sides |= {"judge" if lean > 0 else "human" for part in useful if (lean := _named_for(part.name))}
    if alone and not whole and len(sides) == 2:
        return useful
    titles = tuple(part.name for part in whole or useful)
    joins = [
        Offer(
            f"Join them: “{judge}” is the judge's, and “{human}” the humans'", {"sheet": f"{judge},{human}"}
        )
        for judge, human in (permutations(titles) if len(titles) == 2 and alone and not whole else ())
    ]
    if whole and as_one(whole[0], tuple(whole[1:])):
        joins.append(Offer("Read them all as one table", {"sheet": ",".join(titles)}))
    raise Question(
        f"“{name}” holds {len(titles)} tables. Which is to be read?", "sheet", titles, offers=tuple(joins)
    )


def _sides_in(table: Table, *, leaning: bool = False) -> set[Side | None]:
    found = (each for each in candidates(table) if each.kind != "blank" and each.claim > Claim.HINT)
    return {each.side for each in found if leaning or each.claim != Claim.LEANING}


def _named_for(name: str) -> int:
    """1 if a file's name suggests the judge, −1 the humans."""
    if roles.BY_HUMAN.fits(name):
        return -1
    return 1 if roles.BY_JUDGE.fits(name) else -1 if roles.OF_LABELS.fits(name) else 0

"""Two tables to one. A join never multiplies rows, and whatever it cannot match is counted and listed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from calc.arrays import Integers
from calc.columns import roles
from calc.columns.candidates import candidates, of_side
from calc.columns.names import words
from calc.columns.profile import fitting, profile, profiles
from calc.data import keys
from calc.data.table import Column, Table
from calc.errors import Offer, Question, quoted, settled
from calc.memo import remembered
from calc.read.combine import matching as match
from calc.read.combine.matching import Matching, Shared
from calc.read.formats.grid import distinct_names
from calc.read.reshape import items, raters, repeats, runs
from calc.read.source import Sheet, rows_of

_AXES = (roles.JUDGE_AXIS, roles.RUN_AXIS, roles.VARIANT_AXIS, roles.CRITERION_AXIS, roles.EPOCH)


@dataclass(frozen=True)
class JoinChoices:
    """The settings that a join depends on."""

    key: tuple[str, ...]
    pair_by: str | None
    repeats: str | None
    #: The columns by which rows will be picked afterwards. A key may repeat along them.
    filters: tuple[str, ...]


@remembered
def join(left: Sheet, right: Sheet, choices: JoinChoices) -> Sheet:
    """Every row of the judge's table stays, with the other table's columns where a row matches."""
    left = replace(left, notes=tuple(dict.fromkeys(left.notes + right.notes)))
    if choices.pair_by == "order":
        in_order, shared = (
            match.by_order(left.table, right.table),
            match.shared_columns(left.table, right.table),
        )
        left = left.then(left.table, "Paired the rows of the two files by their order.")
        return _beside(left, right, in_order.partner, in_order, shared)
    shared = match.shared_columns(left.table, right.table)
    names = {part.left.name for part in shared}
    filters = [left.table[name] for name in choices.filters if name in left.table]
    axes = [column for column in (*fitting(left.table, *_AXES), *filters) if column.name not in names]
    matching = _matching(left, right, shared, keys.keys_of(axes, len(left.table)), choices)
    if choices.repeats == "vote" and keys.repeated(matching.right).any():
        same = items.Things(tuple(part.right.name for part in matching.key), matching.right)
        votes = raters.as_votes(right, None, runs.labels_in(right.table), same)
        return join(left, votes, replace(choices, repeats="drop"))
    left = left.then(left.table, f"Joined the files on {quoted(matching.names)}.", key=matching.names)
    if of_side(candidates(right.table), "human"):
        left = replace(
            left, labels_whole_items=any(roles.CRITERION_AXIS.fits(column.name) for column in axes)
        )
    return _matched(left, right, matching, shared, keep=choices.repeats == "keep")


def _matching(
    left: Sheet, right: Sheet, shared: Sequence[Shared], along: Integers, choices: JoinChoices
) -> Matching:
    """By the user's key, the format's or the best. If most rows of a file repeat it, that is a question."""
    ours, theirs = left.table, right.table
    if choices.key:
        found = Matching(match.given_key(ours, theirs, choices.key), along)
        if (found.partner < 0).all():
            cause = f"No row matches on {quoted(found.names)}: the files begin with {found.key[0].examples}."
            raise Question(f"{cause} Which columns identify a row?", "key")
    elif best := _told(left, shared, along) or match.best_matching(
        shared, along, min(len(ours), len(theirs))
    ):
        _check_ids(best, shared)
        _check_against_ids(best, shared, along)
        return _by_hidden_ids(best, ours, theirs, along)
    else:
        found = _by_names(shared, along) or settled(match.no_key(ours, theirs))
    _check_repeats(found, ours, theirs, shared, choices)
    return found


def _by_names(shared: Sequence[Shared], along: Integers) -> Matching | None:
    """The ids and texts that the files share, although they do not match the rows one to one."""
    ids, texts = list(filter(match.is_id, shared)), list(filter(match.is_text, shared))
    qualifiers = [
        part
        for part in shared
        if any(role.fits(part.left.name) for role in (roles.QUALIFIER, roles.CRITERION_AXIS))
    ]
    tried = (Matching([*key, *qualifiers], along) for key in (ids + texts, ids) if key)
    return next((found for found in tried if (found.partner >= 0).any()), None)


def _told(left: Sheet, shared: Sequence[Shared], along: Integers) -> Matching | None:
    """The key that the judge's format prescribes, where the other table has it."""
    key = [part for part in shared if part.left.name in left.key or roles.CRITERION_AXIS.fits(part.left.name)]
    if not left.key or not set(left.key) <= {part.left.name for part in key}:
        return None
    matching = Matching(key, along)
    return matching if matching.sure and matching.is_unique else None


def _by_hidden_ids(found: Matching, ours: Table, theirs: Table, along: Integers) -> Matching:
    """Where texts match only some rows, two ids that agree on all of those match the rest."""
    if (
        any(map(match.is_id, found.key))
        or (found.partner >= 0).sum() < items.MIN_TO_TELL
        or (found.partner >= 0).all()
    ):
        return found
    ids = (
        [*items.ids_in(table), *(e.column for e in profiles(table) if e.is_a_count_of_rows)]
        for table in (ours, theirs)
    )
    pairs = (Shared.of(*both) for both in product(*ids) if not any(map(match.is_row_number, both)))
    agreeing = (Matching([pair], along) for pair in pairs if not len(pair.differs(found.partner)))
    return next((each for each in agreeing if each.is_unique and each.sure > found.sure), found)


def _check_ids(found: Matching, shared: Sequence[Shared]) -> None:
    """Text is a key only where there is no id, so rows that it matches against their ids are a question."""
    ids = [part for part in shared if match.is_id(part) and not roles.LABEL_ID.fits(part.left.name)]
    if ids and not any(map(match.is_id, found.key)) and all(len(part.differs(found.partner)) for part in ids):
        offers = [_by_key(*found.names)]
        if (Matching(ids[:1], keys.keys_of([], len(found.partner))).partner >= 0).any():
            offers.append(_by_key(ids[0].left.name))
        cause = f"Rows with the same {quoted(found.names)} differ in “{ids[0].left.name}”. Which is the key?"
        raise _which_key(cause, *offers)


def _check_against_ids(found: Matching, shared: Sequence[Shared], along: Integers) -> None:
    """Ids that each file numbered for itself match by accident. Texts show that, or counts from 0 and 1."""
    if not all(map(match.is_id, found.key)):
        return
    by_id = _by_key(*found.names)
    matches, ids = int((found.partner >= 0).sum()), found.key[0]
    for text in filter(match.is_text, shared):
        differing = len(text.differs(found.partner))
        if 2 * differing > matches and 2 * (Matching([text], along).partner >= 0).sum() > matches:
            cause = f"Most rows with the same {quoted(found.names)} differ in “{text.left.name}”."
            raise _which_key(f"{cause} Which is the key?", _by_key(text.left.name), by_id)
    could_be_shifted = len(shared) == 1 and matches < len(found.left) == len(found.right)
    if could_be_shifted and {_counts_from(ids.left), _counts_from(ids.right)} == {0, 1}:
        cause = f"One file counts “{ids.left.name}” from 0, and the other from 1. Which rows go together?"
        raise _which_key(cause, match.SAME_ORDER, by_id)


def _by_key(*names: str) -> Offer:
    return Offer(f"Rows with the same {quoted(names)} go together", {"key": names})


def _which_key(cause: str, *offers: Offer) -> Question:
    """The first of the offers is proposed."""
    return Question(cause, "key", proposal=offers[0].words, offers=offers)


def _counts_from(column: Column) -> float | None:
    numbers = column.numbers
    return float(numbers[0]) if numbers is not None and (np.diff(numbers) == 1).all() else None


def _check_repeats(
    found: Matching, ours: Table, theirs: Table, shared: Sequence[Shared], choices: JoinChoices
) -> None:
    for table, codes, remedy in ((ours, found.left_rows, repeats.KEEP), (theirs, found.right, repeats.VOTE)):
        if 2 * keys.repeated(codes).sum() <= len(table) or choices.repeats in (
            "drop",
            remedy.settings["repeats"],
        ):
            continue
        whose = "judge's" if table is ours else "labels'"
        cause = f"Most rows of the {whose} file share their {quoted(found.names)} with others."
        better = match.best_matching(shared, keys.keys_of([], len(ours)), min(len(ours), len(theirs)))
        if better:
            offer = Offer(f"{quoted(better.names)} identify a row", {"key": better.names})
            raise _which_key(f"{cause} Which columns identify one row?", offer)
        apart = (
            c
            for c in items.categories_in(table)
            if keys.count(keys.combined([codes, c.coded.codes], len(table))) >= 0.95 * len(table)
        )
        picks = tuple(
            f"{c.name}={value}" for c in list(apart)[:1] if c.distinct <= 12 for value in c.categories.values
        )
        if table is ours and items.has_other_responses(table, items.Things((), codes)):
            raise Question(f"{cause} They hold different responses. Which were labelled?", "where", picks)
        several = "They may be several runs" if table is ours else "They may be several people's labels"
        proposal = picks[0] if picks and table is ours else remedy.words
        raise Question(
            f"{cause} {several}. Which are to be read?",
            "where",
            picks,
            proposal=proposal,
            offers=(remedy, repeats.DROP),
        )


def _matched(left: Sheet, right: Sheet, matching: Matching, shared: Sequence[Shared], *, keep: bool) -> Sheet:
    """Rows of one key that agree in their verdicts are one row, unless their ids differ."""
    known, disputed = np.isin(matching.right, matching.left), repeats.conflicting(right.table, matching.right)
    labels = right.keeping(known, "a label whose key the judge's file lacks")
    labels, codes = repeats.once_each(labels, matching.right[known], disputed[known])
    row_of = np.full(int(max(matching.left.max(), matching.right.max())) + 1, -1, np.intp)
    row_of[codes] = np.arange(len(codes))
    left = replace(left, notes=tuple(dict.fromkeys(left.notes + labels.notes)))
    if unmatched := int((matching.partner < 0).sum()):
        left = left.then(left.table, f"The other file has no match for {rows_of(unmatched)} of the judge's.")
    ids = [column.coded.codes for column in items.ids_in(left.table) if not roles.LABEL_ID.fits(column.name)]
    own = np.arange(len(left.table))
    if not keep and keys.count(matching.left_rows) < len(own):
        own = keys.combined([matching.left_rows, *ids], len(own))
    conflict = repeats.conflicting(left.table, own) | ((matching.partner >= 0) & disputed[matching.partner])
    return repeats.once_each(_beside(left, labels, row_of[matching.left], matching, shared), own, conflict)[0]


def _beside(
    left: Sheet, right: Sheet, partner: Integers, matching: Matching, shared: Sequence[Shared]
) -> Sheet:
    """A column that both files have stands once, unless it mostly differs, as each side's notes do."""
    copies, matches = (
        {part.right.name for part in matching.key if part.right.name in right.table},
        int((matching.partner >= 0).sum()),
    )
    for part in shared:
        rows = part.differs(matching.partner)
        if 2 * len(rows) <= matches and any(part.left.cells) and _is_one_name(part):
            copies.add(part.right.name)
        if len(rows) and match.is_text(part) and _is_one_name(part) and part.left.name not in matching.names:
            left = left.then(left.table, _differing(part, rows, matching))
    ours = Table(column for column in left.table if column.name not in right.table or any(column.cells))
    added = [
        keys.picked(c, partner) for c in right.table if c.name not in copies and not match.is_row_number(c)
    ]
    added = [column for column in added if not _is_copied_verdict(column, ours)]
    names = distinct_names([*ours.names, *(column.name for column in added)])[len(ours.names) :]
    table = Table([*ours, *(column.recast(name=name) for column, name in zip(added, names, strict=True))])
    return left.then(table, history=left.ledger.plus(right.ledger.spread(partner)))


def _is_one_name(part: Shared) -> bool:
    return "".join(words(part.left.name)) == "".join(words(part.right.name))


def _differing(part: Shared, rows: Integers, matching: Matching) -> str:
    example = min(matching.key[0].left.cells[row] for row in rows.tolist())[:40]
    return (
        f"“{part.left.name}” differs between the files in {rows_of(len(rows))}, such as “{example}”: "
        "those labels may be of another response."
    )


def _is_copied_verdict(column: Column, left: Table) -> bool:
    """A sheet of labels often still holds the judge's verdicts."""
    if column.name not in left or profile(column).side != "judge":
        return False
    return not len(Shared.of(left[column.name], column).differs(np.arange(len(left))))

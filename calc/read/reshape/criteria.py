"""Which columns are criteria. The two sides' are paired by what their names share, whatever the words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from calc.columns import roles
from calc.columns.candidates import candidates, could_be_verdicts, of_side
from calc.columns.names import stem
from calc.columns.profile import Profile, Profiles, is_about_verdicts, profile
from calc.columns.roles import Claim
from calc.data.table import Column, Table
from calc.errors import Offer, Question, quoted
from calc.memo import remembered
from calc.read.formats.grid import distinct_names
from calc.read.reshape.stacking import CRITERION, Criterion, stacked
from calc.read.source import Sheet

#: A criterion, as the stems of the words that name it.
Stems = tuple[str, ...]
_MOST_OFFERS = 12


@remembered
def one_row_per_criterion(sheet: Sheet, judge: str | None, human: tuple[str, ...]) -> Sheet:
    """Stack `llm_X` and `human_X` pairs, or a judge's several criteria beside one human label.

    `judge` and `human` are the user's settings. Several judge columns are criteria; one is read alone.
    """
    table = sheet.table
    labels = [profile(table.named(name, "human")) for name in human if table.knows(name)]
    found = [each for each in candidates(table) if each.claim > Claim.HINT and each not in labels]
    judges, humans = of_side(found, "judge"), labels or of_side(found, "human")
    if judge and not table.knows(judge) and "," in judge:
        listed = list(map(profile, table.all_named(judge, "judge")))
        return _as_listed(sheet, listed, [each for each in humans if each not in listed], named=bool(labels))
    if CRITERION in table or (judge and table.knows(judge)):
        return sheet
    about = _criteria_of(humans, judges)
    has_overall = all(any(not each.topic for each in side) for side in (judges, humans))
    if len(set(about.values())) > 1 and not has_overall:
        _ask_about_leftovers(about, judges, humans)
        return stacked(sheet, _gathered(table, about, [*judges, *about]), whole=False)
    if not (judges and humans):
        _ask_about_unnamed(table, judges, humans)
    firm = [each for each in judges if each.claim >= Claim.NAMED or not each.topic]
    qualities = {
        each: _stems(each) for each in firm if len(each.topic) == 1 and each.name.says(roles.QUALITY)
    }
    if not about and len(qualities) == len(firm) and len(set(qualities.values())) > 1:
        return stacked(sheet, _gathered(table, qualities, judges), whole=bool(humans))
    return sheet


def _stems(found: Profile) -> Stems:
    return tuple(map(stem, found.topic))


def _start(stems: Stems, part: Stems) -> int | None:
    return next((at for at in range(len(stems)) if stems[at : at + len(part)] == part), None)


def _criteria_of(humans: Profiles, judges: Profiles) -> dict[Profile, Stems]:
    """What each human column is about, where a judge's is about the same. A rater's name is no part of it."""
    judged = list(map(_stems, judges))
    times = Counter(term for human in humans for term in set(_stems(human)))
    people = {term for term in times if times[term] > 1 and not any(term in own for own in judged)}

    def is_criterion(part: Stems, topic: Stems) -> bool:
        rest_is_a_rater = all(
            term.isdigit() or len(term) == 1 or term in people for term in set(topic) - set(part)
        )
        is_worded = any(not term.isdigit() for term in part) and (len(part) > 1 or len(part[0]) > 1)
        return rest_is_a_rater and is_worded and any(_start(own, part) is not None for own in judged)

    found: dict[Profile, Stems] = {}
    for human, topic in zip(humans, map(_stems, humans), strict=True):
        if part := next((part for part in (topic, topic[1:], topic[:-1]) if is_criterion(part, topic)), None):
            found[human] = part
    return found


def _split(found: Profile, criteria: Iterable[Stems]) -> tuple[Stems, str, tuple[str, ...]] | None:
    """The longest of the criteria that a name holds, its words there, and the name's other words."""
    for part in sorted(criteria, key=len, reverse=True):
        if (start := _start(_stems(found), part)) is not None:
            places, words = (
                found.name.places_without(roles.NO_SUBJECT)[start : start + len(part)],
                found.name.words,
            )
            return (
                part,
                " ".join(words[at] for at in places),
                tuple(w for at, w in enumerate(words) if at not in places),
            )
    return None


def _gathered(table: Table, about: Mapping[Profile, Stems], raters: Profiles) -> list[Criterion]:
    """Each criterion with its raters' columns, and what is said about their verdicts."""
    rests: dict[Stems, dict[Column, str]] = {part: {} for part in about.values()}
    names = {split[0]: split[1] for each in reversed(list(about)) if (split := _split(each, [about[each]]))}
    for each in map(profile, table):
        belongs = each in raters or is_about_verdicts(each.column.name)
        if belongs and (split := _split(each, rests)) and split[2]:
            rests[split[0]][each.column] = "_".join(split[2])
    shared = _shared_names(list(rests.values()))
    criteria = (
        Criterion(names[part], dict(zip(distinct_names(map(shared.__getitem__, own)), own, strict=True)))
        for part, own in rests.items()
    )
    return sorted(criteria, key=lambda criterion: criterion.name.split())


def _shared_names(criteria: Sequence[Mapping[Column, str]]) -> dict[Column, str]:
    """One name for the columns that play one part in every criterion, however each words its verdict."""
    parts = {
        c: (profile(c).side, frozenset(profile(Column(rest, ())).subject))
        for own in criteria
        for c, rest in own.items()
    }
    if any(len({parts[column] for column in own}) < len(own) for own in criteria):
        return {column: rest for own in criteria for column, rest in own.items()}
    names = {parts[column]: rest for own in reversed(criteria) for column, rest in own.items()}

    def name(column: Column, own: Mapping[Column, str]) -> str:
        """In `gpt_tone` and `gpt_social_impact`, beside `human_social`, "impact" is no other judge."""
        side, words = parts[column]
        free = (
            part
            for part in names
            if part[0] == side == "judge" and part[1] < words and part not in map(parts.get, own)
        )
        return names[max(free, key=lambda part: len(part[1]), default=parts[column])]

    return {column: name(column, own) for own in criteria for column in own}


def _as_listed(sheet: Sheet, judges: Profiles, humans: Profiles, *, named: bool) -> Sheet:
    """The judge's columns that the user listed meet the humans' of the same name, or else in their order."""
    about = _criteria_of(humans, judges)
    splits = [_split(judge, about.values()) for judge in judges]
    panels = [[human for human in about if split and about[human] == split[0]] for split in splits]
    if not all(panels) or (named and sum(map(len, panels)) != len(humans)):
        each, spare = divmod(len(humans), len(judges)) if named else (0, 0)
        if each and spare:
            raise Question(
                f"{len(humans)} columns of labels cannot be shared among {len(judges)} criteria.", "human"
            )
        panels = [list(humans[at * each : (at + 1) * each]) for at in range(len(judges))]
    names = (split[1] if split else judge.column.name for judge, split in zip(judges, splits, strict=True))
    most = max(map(len, panels))
    seats = [f"human {at}" for at in range(1, most + 1)] if most > 1 else ["human"]
    criteria = [
        Criterion(
            name,
            {
                "judge": judge.column,
                **{seat: human.column for seat, human in zip(seats, panel, strict=False)},
            },
        )
        for name, judge, panel in zip(distinct_names(names), judges, panels, strict=True)
    ]
    return stacked(sheet, criteria, whole=not most and bool(humans))


def _each_judge(about: Mapping[Profile, Stems], judges: Profiles) -> dict[str, tuple[list[str], list[str]]]:
    """By judge: its columns, and the humans' on the same criteria, as `--judge` and `--human` take them."""
    found: dict[str, tuple[list[str], list[str]]] = {}
    for criterion in _gathered(Table(judge.column for judge in judges), about, judges):
        for judge, column in criterion.columns.items():
            split = _split(profile(column), about.values())
            ours, theirs = found.setdefault(judge, ([], []))
            ours.append(column.name)
            theirs += [human.column.name for human in about if split and about[human] == split[0]]
    return found


def _offer(words: str, judges: Sequence[str], humans: Sequence[str]) -> Offer:
    return Offer(words, {"judge": ",".join(judges), "human": humans})


def _ask_about_leftovers(about: Mapping[Profile, Stems], judges: Profiles, humans: Profiles) -> None:
    """Where each side has a criterion that the other lacks, they may be one under two names."""
    theirs = [
        each.column.name for each in humans if each not in about and each.criterion and each.kind != "blank"
    ]
    ours = [
        each
        for each in judges
        if each.worded and each.claim >= Claim.NAMED and not _split(each, about.values())
    ]
    if not (ours and theirs):
        return
    offers, by_judge = [], _each_judge(about, judges)
    for judge, (columns, labels) in by_judge.items():
        whose = f"Check “{judge}”. " if len(by_judge) > 1 else ""
        offers.append(_offer(f"{whose}Leave out {quoted(theirs)}", columns, labels))
        own = [each.column.name for each in ours if set(judge.split("_")) <= set(each.name.words)]
        for other in own if len(theirs) == 1 and len(labels) == len(columns) else ():
            offers.append(_offer(f"{whose}Set it against “{other}”", [*columns, other], [*labels, *theirs]))
    cause = f"The judge has no column named like {quoted(theirs)}. Does it judge that under another name?"
    raise Question(cause, "judge", proposal=offers[0].words, offers=tuple(offers[:_MOST_OFFERS]))


def _ask_about_unnamed(table: Table, judges: Profiles, humans: Profiles) -> None:
    """Beside `llm_tone` and `llm_facts`, `tone` and `facts` are likely the other side's."""
    if not any(each.worded for each in (*judges, *humans)):
        return
    unnamed = [
        each
        for each in could_be_verdicts(table)
        if not each.side and not roles.SUMMARY.fits(each.column.name)
    ]
    about = _criteria_of(humans or unnamed, judges or unnamed)
    if len(set(about.values())) < 2:
        return
    if judges:
        listed = _each_judge(about, judges)
        offers = [_offer(f"Yes, and “{judge}” is the judge", *both) for judge, both in listed.items()]
        names = [each.column.name for each in about]
    else:
        names = [each.column.name for each in unnamed if _split(each, about.values())]
        offers = [_offer("Yes", names, [each.column.name for each in about])]
    cause = f"Do {quoted(names)} hold " + ("the humans' labels?" if judges else "the judge's verdicts?")
    raise Question(
        cause, "human" if judges else "judge", proposal=offers[0].words, offers=tuple(offers[:_MOST_OFFERS])
    )

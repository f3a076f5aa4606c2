"""Deciding what goes into a link, and showing what came out of one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from calc import compare
from calc.data.ratings import Verdicts
from calc.data.study import Study
from calc.data.table import Side
from calc.errors import Refusal, Stop, or_stop
from calc.grouping.modes import MODE_NAMED
from calc.settings import Settings
from judge_gap.formats import link as links
from judge_gap.formats.link import DamagedLink, Link, NamedCells, Origin
from judge_gap.formats.tallies import SHARED_VIEWS, codec_of, without_sums
from judge_gap.inputs.dates import read_date
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import DOCUMENT, render
from judge_gap.serving.revisions import renamed
from judge_gap.views import load_view
from judge_gap.views.answer import Answer
from judge_gap.views.applying import tally_if_it_applies
from judge_gap.views.veil import Veil

#: A verdict as a cell, by whether answers are paired and then by its code.
_WORDS = {False: ("fail", "pass"), True: ("B", "A")}


def share_view(
    name: str, work: Work, address: str, *, named: Sequence[str] = (), **choices: bool
) -> tuple[str, Markup]:
    """The address of a shared view on the site at `address`, and a description of what it holds.

    The groups of a private column have their names only if it is `named`.
    """
    stands_in = name == "report" and not (choices["rows"] and work.sources)
    name = "gap" if stands_in else name
    start = f"{address}#/{name}?link="
    veil = Veil(work, named, work.rubric if choices["rubric"] else "")
    link = link_for(name, work, veil, room=links.COMFORTABLE_LENGTH - len(start), **choices)
    url = start + links.write(link)
    return url, render(
        "share/contents",
        DOCUMENT,
        link=link,
        length=len(url),
        comfortable=links.COMFORTABLE_LENGTH,
        names=names_in(link),
        private=() if link.columns else veil.choices,
        named=named,
        stands_in=stands_in,
    )


def link_for(
    name: str, work: Work, veil: Veil, *, rows: bool, rubric: bool, synthetic: bool, room: int
) -> Link:
    """The view `name`, and as many of the others that apply as fit in `room` characters."""
    study = work.study if work.sources else None
    read_as = {side: verdicts.columns for side, verdicts in study.sides.items()} if study else {}
    origin = Origin(read_as.get("judge", ()), read_as.get("human", ()), synthetic)
    link = Link(origin, {}, rubric=work.rubric if rubric else "", unsettled=work.unsettled)
    if name == "lint" and not link.rubric:
        raise Refusal("This view needs the rubric, which a link carries only if you choose so.")
    if rows and study:
        return _with_rows(link, study, name, read_date(work.settings.date))
    settings = replace(veil.settings, name_groups=()).typed()
    link = replace(link, origin=veil.over(origin), settings=settings, unsettled=veil.unsettled)
    if name in SHARED_VIEWS:
        link = _with_tally(link, name, veil.over(_tally(name, work)), room)
    elif name != "lint":
        raise Refusal("This view needs the rows, which a link carries only if you choose so.")
    for other, tally in _tallies(work, besides=name):
        if len(links.write(longer := _with_tally(link, other, veil.over(tally), room))) <= room:
            link = longer
    return link


def names_in(link: Link) -> list[str]:
    """Every text that the link's tallies hold: the names of columns and of groups."""
    found = [*link.origin.judge, *link.origin.human]
    for name, tally in link.tallies.items():
        found += codec_of(name).texts(tally)
    return [text for text in dict.fromkeys(found) if text and text not in MODE_NAMED]


def render_tally(link: Link, name: str) -> Markup:
    """A view from its counts alone."""
    if name not in link.tallies:
        return render("share/absent", DOCUMENT, name=name, link=link, needs_rows=name not in SHARED_VIEWS)
    try:
        result = load_view(name).analyse(link.tallies[name])
        return Answer(name, result, Settings.parse(link.settings)).render(DOCUMENT)
    except Exception as error:
        # The checksum held, so these counts were made up, and no table could give them.
        raise DamagedLink from error


def _tally(name: str, work: Work) -> Any:
    return load_view(name).for_link(load_view(name).tally(work))


def _with_tally(link: Link, name: str, tally: Any, room: int) -> Link:
    """The sums behind each design effect go in only if there is room for them."""
    whole = replace(link, tallies={**link.tallies, name: tally})
    return (
        whole
        if len(links.write(whole)) <= room
        else replace(link, tallies={**link.tallies, name: without_sums(tally)})
    )


def _tallies(work: Work, besides: str) -> Iterator[tuple[str, Any]]:
    for name in SHARED_VIEWS:
        if name != besides:
            with suppress(Stop):  # the view does not apply to this table
                yield name, load_view(name).for_link(tally_if_it_applies(name, work))


def _with_rows(link: Link, study: Study, view: str, date: str) -> Link:
    """The one table that was analysed: nothing that a filter or a join left out, but the second judge."""
    links.check_room_for(study.table)
    judge, human = link.origin.judge, link.origin.human
    # A link keeps the columns' present names only, so the raters' choices go under those.
    names: dict[str, str | None] = {old: column.name for column in study.table for old in column.formerly[:1]}
    names |= {study.judge_name: judge[0]} if judge else {}
    settings = replace(renamed(study.settings, names), where=(), sheet=None, pair_by=None, human=human)
    settings = replace(
        settings, judge=judge[0] if judge else None, sides=None, rater=None, value=None, extract=()
    )
    columns = tuple(NamedCells(each.name, tuple(each.cells), each.decimal_comma) for each in study.table)
    if view in ("compare", "report") and (second := _second_judge(study)):
        columns = (*columns, second)
        settings = replace(renamed(settings, {second.name: None}), against=second.name)
        if settings.pass_values and settings.fail_values:  # then any value that is not listed is left out
            words = zip(("fail_values", "pass_values"), _WORDS[study.pairwise], strict=True)
            settings = settings.answering({name: [f"{second.name}={word}"] for name, word in words})
    link = replace(link, settings=replace(settings, date=date).typed(), columns=columns)
    if _verdicts(Work(link.sources(), settings).study) != _verdicts(study):
        raise Refusal("These rows would read differently out of a link. Share the counts, or send the files.")
    return link


def _second_judge(study: Study) -> NamedCells | None:
    """Compare's second judge as a column, if its verdicts are other rows or another file."""
    second = or_stop(lambda: compare.second_judge(study)) if study.judge_axis else None
    if not isinstance(second, Verdicts) or second.columns[0] in study.table:
        return None
    words = _WORDS[study.pairwise]
    return NamedCells(second.columns[0], tuple(words[code] if code >= 0 else "" for code in second.codes))


def _verdicts(study: Study) -> dict[Side, list[int]]:
    return {side: verdicts.codes.tolist() for side, verdicts in study.sides.items()}

"""Two judges against the same labels."""

from calc import compare
from calc.compare.changes import KINDS, Changes, PartChanges
from calc.errors import NoHumanLabels, Stop, or_stop
from calc.gate import Evidence
from calc.read.combine.parts import FILE, parts_of, versions
from calc.read.reading import judge_named
from calc.settings import Settings
from judge_gap.inputs.work import Work
from judge_gap.views import held_out
from judge_gap.views.gate import Gate
from judge_gap.views.view import Json, View, estimate_json


def old_and_new(work: Work) -> Settings:
    """Where each judge has a file, the first is the old judge and the second the new, unless one is named."""
    settings = work.settings
    files = or_stop(lambda: versions(parts_of(work.sources, settings.sheet))) if work.sources[1:] else []
    if isinstance(files, Stop) or len(files) < 2 or settings.sides:
        return settings
    names = [part.name for part in files]
    new = judge_named(settings.against or "", names)
    if settings.against and not new:
        return settings
    picked = dict(settings.where).get(FILE) or judge_named(settings.judge or "", names)
    old = judge_named(picked, names) if picked else next(name for name in names if name != new)
    if not old:
        return settings
    new = new if new and new != old else next(name for name in names if name != old)
    return settings.answering({"where": {FILE: old}, "against": new})


def tally(work: Work) -> compare.Tally:
    """The rows that the second judge fixed and broke."""
    study = work.study
    lacking = isinstance(study.human_or_stop, NoHumanLabels)
    # A file's only verdicts are its judge's here, even under a name such as `label`.
    if study.judge_axis == FILE and (lacking or (len(work.sources) == 2 and not study.judge_name)):
        old, new = dict(work.settings.where).get(FILE), study.settings.against
        cause = (
            f"“{old}” is read as the old judge and “{new}” as the new, but there are no human labels to "
            "tell which is right. Add them as a third file."
        )
        raise NoHumanLabels(cause, "human")
    return compare.tally(study)


def as_json(result: compare.Result) -> Json:
    """The result as `--format json` prints it."""
    pair, whole, parts = result.tally, result.whole_table, result.tally.parts
    return {
        **_changes_json(result.overall),
        "gain": estimate_json(whole.gain if whole else result.overall.gain.estimate),
        "labelled_gain": estimate_json(result.overall.gain.estimate),
        "finding": result.finding,
        "human_fails": _changes_json(pair.human_fails),
        "human_passes": _changes_json(pair.human_passes),
        "only_first": pair.only_first,
        "only_second": pair.only_second,
        "first": {"name": pair.first, **result.first.by_cell},
        "second": {"name": pair.second, **result.second.by_cell},
        "labelled_rows_only": pair.sample is not None and not whole,
        "parts": parts
        and held_out.parts_json(parts.division, *map(_part_json, (parts.working, parts.held_out))),
    }


def _part_json(part: PartChanges) -> Json:
    return _changes_json(part.changes) | {"gain": estimate_json(part.gain), "finding": part.finding}


def _changes_json(changes: Changes) -> Json:
    gain = changes.gain.estimate if changes.n else None
    return {
        "n": changes.n,
        **{kind: getattr(changes, kind) for kind in KINDS},
        "gain": estimate_json(gain),
        "p": changes.p,
    }


def evidence(work: Work) -> Evidence:
    """The gain, to hold bounds against. A row is unanswered if only the first judge answered it."""
    result = compare.analyse(pair := tally(work))
    against = {"gain": compare.with_unanswered(work.study).gain} if pair.only_first else {}
    found = Evidence({"gain": result.all_rows.gain}, pair.only_first, against)
    if result.whole_table:
        return found
    return found.unweighed(work.study.selection.chosen, is_partial=pair.sample is not None)


VIEW = View(
    settings=old_and_new,
    tally=tally,
    analyse=compare.analyse,
    as_json=as_json,
    context=lambda work, result: {
        "judges": compare.possible(work.study),
        "second": compare.second_judge(work.study),
        **held_out.context(work),
    },
    rows_json=held_out.leaks_json,
    gate=Gate({"gain": (-1.0, 1.0)}, evidence),
    conditions=compare.CONDITIONS,
)

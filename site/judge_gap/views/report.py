"""One record of a judge: every view that applies, what was not tested, and the constants."""

from dataclasses import dataclass
from functools import partial
from typing import TypeGuard

from calc import constants
from calc.agreement import baseline
from calc.calibration import curve
from calc.data.ratings import Verdicts
from calc.data.study import Study
from calc.errors import NoHumanLabels, Question, Stop
from calc.grouping import slices
from calc.phrases import PHRASE_ALPHA
from calc.sampling import draw
from calc.sampling.strata import Strata
from calc.settings import OPTIONS
from calc.stats import bands
from calc.taxonomy import pairs
from judge_gap.inputs.identity import Identity, identify
from judge_gap.inputs.work import Work
from judge_gap.rendering.listings import LISTINGS
from judge_gap.views import gate, load_view
from judge_gap.views.answer import Answer, for_view
from judge_gap.views.applying import tally_if_it_applies
from judge_gap.views.output import output
from judge_gap.views.phrases import Phrases
from judge_gap.views.questions import adopt
from judge_gap.views.veil import Veil
from judge_gap.views.view import Json, View

VERSION = 1
#: The numbers that a finding depends on.
CONSTANTS: dict[str, float] = {
    "CONFIDENCE_LEVEL": constants.CONFIDENCE_LEVEL,
    "Z": constants.Z,
    "MAX_ROWS": constants.MAX_ROWS,
    "MAX_GROUPS": constants.MAX_GROUPS,
    "MAX_VALUES": constants.MAX_VALUES,
    "MIN_GROUP_N": constants.MIN_GROUP_N,
    "MIN_ROWS_FOR_QUARTILES": constants.MIN_ROWS_FOR_QUARTILES,
    "ONE_SIDED_RISK": bands.ONE_SIDED_RISK,
    "CONTINUITY": bands.CONTINUITY,
    "MIN_BUCKET": slices.MIN_BUCKET,
    "SLICE_ALPHA": slices.SLICE_ALPHA,
    "PAIR_ALPHA": pairs.PAIR_ALPHA,
    "MAX_PAIR_COLUMNS": pairs.MAX_PAIR_COLUMNS,
    "PHRASE_ALPHA": PHRASE_ALPHA,
    "UNSURE_ONE_IN": draw.UNSURE_ONE_IN,
    "UNSURE_BELOW": draw.UNSURE_BELOW,
    "MAX_BINS": curve.MAX_BINS,
    "MIN_BIN_ROWS": curve.MIN_BIN_ROWS,
    "MARGIN": baseline.MARGIN,
}


@dataclass(frozen=True)
class Report:
    """Every view's answer for one judge, and why the other views did not apply."""

    identity: Identity
    work: Work
    #: None without labels, or for typed counts.
    labels: Strata | None
    answers: dict[str, Answer]
    not_tested: dict[str, str]  # the cause, by view
    #: The columns whose groups are numbered unless `Settings.name_groups` has them.
    private: tuple[str, ...]

    @property
    def phrases(self) -> Phrases | None:
        """The search of the table's text, if it has any."""
        return self.answers["taxonomy"].context.get("phrases") if "taxonomy" in self.answers else None

    @property
    def nameable(self) -> list[str]:
        """The columns whose groups or phrases are left out until the user names them."""
        return list(dict.fromkeys([*self.private, *(self.phrases.columns if self.phrases else ())]))


def compile_report(work: Work) -> Report:
    """Answer every view that belongs in a report. Raises a `Stop` if the table cannot be read."""
    answers, not_tested = {}, {}
    veil = Veil(work, work.settings.name_groups, work.rubric)
    for name in (name for name, listing in LISTINGS.items() if listing.in_report):
        try:
            answers[name] = _answer(name, work, veil)
        except Stop as stop:
            # A table that cannot be read gives no record at all. One without labels gives a short one.
            if name == "gap" and not isinstance(stop, NoHumanLabels):
                raise
            if work.may_assume and _is_views_own(stop) and adopt(work, stop):
                raise  # the page asks it above the report, and goes on with its proposal
            not_tested[name] = veil.sentence(stop.cause)
    labels = work.strata if work.sources and work.study.has_labels else None
    return Report(identify(work), veil.work, labels, answers, not_tested, tuple(veil.choices))


def _is_views_own(stop: Stop) -> TypeGuard[Question]:
    """Whether it is a question whose answer changes no other view."""
    return isinstance(stop, Question) and bool(OPTIONS[stop.setting].views)


def _answer(name: str, work: Work, veil: Veil) -> Answer:
    view, work = load_view(name), for_view(name, work)
    result = view.analyse(veil.over(tally_if_it_applies(name, work)))
    study = veil.work.study if work.sources else None
    return Answer(name, result, veil.settings, study, veil.over(view.context(work, result)), veil.work)


def as_json(report: Report) -> Json:
    """The result as `--format json` prints it."""
    work = report.work
    return {
        "version": VERSION,
        "judge": {"name": report.identity.name, "version": report.identity.version or None},
        "date": report.identity.date,
        "fingerprints": {"data": report.identity.data, "rubric": report.identity.rubric or None},
        "labels_chosen": report.labels and report.labels.chosen,
        "settings": work.settings.typed(),
        "reading": _reading_json(work.study) if work.sources else None,
        "views": {name: load_view(name).as_json(found.result) for name, found in report.answers.items()},
        **(report.phrases.named_json() if report.phrases else {}),
        "not_tested": report.not_tested,
        "constants": CONSTANTS,
    }


def _reading_json(study: Study) -> Json:
    def side(verdicts: Verdicts | None) -> Json | None:
        if verdicts is None:
            return None
        return {name: getattr(verdicts, name) for name in ("columns", "passing", "failing", "threshold")}

    return {
        "rows": len(study.table),
        "judge": side(study.sides.get("judge")),
        "human": side(study.sides.get("human")),
        "notes": study.notes,
    }


VIEW = View(
    tally=compile_report,
    analyse=lambda report: report,
    as_json=as_json,
    context=lambda work, report: {"constants": CONSTANTS},
    gate=gate.RATES,
    described=lambda work, report: report.work,
    downloads={
        f"judge-report.{ending}": partial(output, "report", form=form, working=True)
        for ending, form in (("html", "html"), ("md", "markdown"), ("json", "json"))
    },
)

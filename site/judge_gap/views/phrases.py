"""The phrases that go with the judge's errors, for the views that show them."""

from dataclasses import dataclass, replace
from time import monotonic

from calc import phrases
from calc.data.study import Study
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import Medium
from judge_gap.views.view import Json

#: The page's other requests wait about this long for a search.
STEP_SECONDS = 0.15


@dataclass(frozen=True)
class Phrases:
    """A study's search, as a template sees it."""

    study: Study

    @property
    def columns(self) -> list[str]:
        """The columns that are searched."""
        return [column.name for column in phrases.searched_columns(self.study)]

    def shown_in(self, medium: Medium) -> phrases.Result | None:
        """The result, unless the page has yet to ask for it. Within a report, only what may be named."""
        if medium.depth:
            return self._named()
        search = phrases.search(self.study)
        return search.found if medium.interactive else search.finish()

    def named_json(self) -> Json:
        """The keys for a report's JSON: none, unless the user named a searched column."""
        return _result_json(found) if (found := self._named()) else {}

    def _named(self) -> phrases.Result | None:
        study = self.study
        named = {
            each.name for each in study.table.all_named(",".join(study.settings.name_groups), "name_groups")
        }
        if named.isdisjoint(self.columns):
            return None
        found = phrases.search(study).finish()
        kept = tuple(each for each in found.reported if each.family.column in named)
        return replace(found, reported=kept, withheld=len(found.reported) - len(kept))


def context(work: Work) -> Json:
    """`phrases` for a template, if the table has text and the judge has errors."""
    if not (work.sources and phrases.searched_columns(study := work.study)):
        return {}
    has_errors = (study.paired & (study.judge.codes != study.human.codes)).any()
    return {"phrases": Phrases(study)} if has_errors else {}


def search_on(work: Work) -> Json:
    """Search for a moment, and say how far the search has come."""
    search, until = phrases.search(work.study), monotonic() + STEP_SECONDS
    while search.found is None and monotonic() < until:
        search.step()
    return {"progress": search.progress, "done": search.found is not None}


def as_json(work: Work) -> Json:
    """The reported phrases, and the families that were searched."""
    return _result_json(phrases.search(work.study).finish())


def _result_json(found: phrases.Result) -> Json:
    return {
        "phrases": list(map(_phrase_json, found.reported)),
        "phrase_families": [
            {"column": own.column, "kind": own.kind, "k": own.errors.k, "n": own.errors.n, "m": own.tests}
            for own in found.families
        ],
        "phrases_from": "working" if found.working_part_only else "all",
    }


def _phrase_json(phrase: phrases.Phrase) -> Json:
    estimate = phrase.rate.estimate
    return {
        "column": phrase.family.column,
        "kind": phrase.family.kind,
        "phrase": phrase.text,
        "k": phrase.rate.k,
        "n": phrase.rate.n,
        "interval": estimate and list(estimate.interval),
        "elsewhere": {"k": phrase.elsewhere.k, "n": phrase.elsewhere.n},
        "tail": phrase.test.tail,
        "tail_within_length": phrase.tail_within_length,
        "design_effect": phrase.test.design.D,
    }


#: For a view that shows phrases. `site/shell/phrases.js` calls it.
ACTIONS = {"search_phrases": search_on}

"""Everything that the user has brought: tables, settings, a rubric, and labels given in the page."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from calc.data.selection import stated
from calc.data.study import Study
from calc.errors import Refusal, Unsettled
from calc.memo import remembered
from calc.read import Source, read
from calc.sampling.strata import Strata
from calc.sampling.strata import tally as tally_strata
from calc.settings import Settings
from calc.stats.counts import Counts

if TYPE_CHECKING:
    from judge_gap.formats.saved_plan import PlanInStore
    from judge_gap.inputs.held import Held


@dataclass(frozen=True)
class Work:
    """Everything that the user has brought, from which any view is answered."""

    sources: tuple[Source, ...] = ()
    settings: Settings = field(default_factory=Settings)
    rubric: str = ""
    #: The records of the page's label store, as a JSON array. As text, they can key a cache.
    labels: str = "[]"
    #: The records of the tracker's log, likewise.
    runs: str = "[]"
    #: Those of the page's reviews. They change no label of the study.
    reviews: str = "[]"
    #: Whether a question's proposal may stand in for an answer, as in the page, and those that do.
    may_assume: bool = False
    unsettled: tuple[Unsettled, ...] = ()
    from_link: bool = False
    #: The plans that the labels were given for.
    plans: "tuple[PlanInStore, ...]" = ()

    @property
    def counts(self) -> Counts | None:
        """Four typed counts, which stand in for a table."""
        return Counts.typed(self.settings.counts) if self.settings.counts and not self.sources else None

    @property
    def study_as_read(self) -> Study:
        """The table without the labels given in the page."""
        if not self.sources:
            raise Refusal("This view needs the rows of a table.")
        return _read(self.sources[0], self.sources[1:], self.settings)

    @property
    def study(self) -> Study:
        """The table with the labels given in the page, unless the settings ignore them."""
        if self.labels == "[]" or self.settings.page_labels == "ignore":
            return self.study_as_read
        from judge_gap.inputs.labelling import with_labels

        return with_labels(self.held)

    @property
    def held(self) -> "Held":
        """The page's labels and plans, as they stand to the table."""
        from judge_gap.inputs.held import held

        return held(self.study_as_read, self.sources, self.labels, self.plans)

    @property
    def row_keys(self) -> list[str]:
        """For each row of the study, the key under which the browser stores what a person said of it."""
        from judge_gap.formats.row_keys import row_keys

        return row_keys(self.study_as_read, self.sources)

    @property
    def strata(self) -> Strata:
        """How the labels stand to the whole table. Without any, this raises the question or the refusal."""
        if self.counts:
            return Strata.of_counts(self.counts, stated(self.settings.labels_chosen))
        self.study.paired  # noqa: B018
        return tally_strata(self.study)


@remembered
def _read(first: Source, others: tuple[Source, ...], settings: Settings) -> Study:
    return read((first, *others), settings)

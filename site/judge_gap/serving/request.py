"""One request from the page, and the work that it is about: the user's own, an example's or a link's."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from calc.errors import Question, Stop, settled
from calc.read import Source, parse
from calc.settings import Settings, Typed
from judge_gap.examples import Example, example
from judge_gap.inputs.work import Work
from judge_gap.views.answer import Answer, answer, for_view
from judge_gap.views.questions import adopt

if TYPE_CHECKING:
    from judge_gap.formats.link import Link
    from judge_gap.formats.saved_plan import PlanInStore


@dataclass(frozen=True)
class Request:
    """A view that the page asks about, and the inputs to answer it from."""

    view: str
    #: Each of the user's tables, or why it could not be parsed.
    sources: tuple[Source | Stop, ...] = ()
    settings: dict[str, Typed] = field(default_factory=dict)
    rubric: str = ""
    labels: str = "[]"
    runs: str = "[]"
    example: bool = False
    link: str | None = None
    reviews: str = "[]"
    plans: "tuple[PlanInStore, ...]" = ()

    @property
    def sample(self) -> Example | None:
        """The view's example, if that is what is asked for."""
        return _example(self.view)[0] if self.example else None

    @property
    def shared(self) -> "Link | None":
        """The link that is open, if any."""
        return None if self.link is None else _opened(self.link)[0]

    @property
    def lent(self) -> Mapping[str, Typed]:
        """The settings that come with the link or the example. The page's are laid over them."""
        lender = self.shared or self.sample
        return lender.settings if lender else {}

    def parsed_settings(self) -> Settings:
        """The settings in force, before any proposal."""
        return Settings.parse({**self.lent, **self.settings})

    def work(self) -> Work:
        """The link's inputs, the example's or the user's. Raises the `Stop` of any that cannot be read."""
        if self.link is not None:
            link, sources = _opened(self.link)
            return Work(
                sources, self.parsed_settings(), link.rubric, unsettled=link.unsettled, from_link=True
            )
        if self.example:
            sample, sources = _example(self.view)
            return Work(
                sources,
                self.parsed_settings(),
                sample.rubric,
                self.labels,
                self.runs,
                self.reviews,
                plans=self.plans,
            )
        sources = tuple(settled(source) for source in self.sources)
        return Work(
            sources,
            self.parsed_settings(),
            self.rubric,
            self.labels,
            self.runs,
            self.reviews,
            plans=self.plans,
        )

    def settled_work(self) -> Work:
        """The work as the page shows it, with any proposals adopted."""
        return AnswerWithProposals(self.work()).until_answered(self.view).work

    def shown_work(self) -> Work:
        """The same, as far as it got where the page shows a question or a refusal."""
        proposed = AnswerWithProposals(self.work())
        with suppress(Stop):
            proposed.until_answered(self.view)
        return proposed.work


class AnswerWithProposals:
    """A view's answer, with the questions whose proposals were adopted to reach it.

    The page adopts a question's proposal and keeps the question in sight, where the command would stop.
    """

    answer: Answer

    def __init__(self, work: Work) -> None:
        self.work = replace(work, may_assume=True)
        self.proposals: list[Question] = []

    def until_answered(self, name: str) -> "AnswerWithProposals":
        """Answer the view `name`, adopting proposals. Raises a question that has no new one."""
        self.work = for_view(name, self.work)
        try:
            self.answer = answer(name, self.work)
        except Question as question:
            if (adopted := adopt(self.work, question)) is None:
                raise
            self.work = adopted
            self.proposals.append(question)
            self.until_answered(name)
        return self


@lru_cache(maxsize=2)
def _example(name: str) -> tuple[Example, tuple[Source, ...]]:
    found = example(name)
    return found, (parse(found.table, "example"),) if found.table else ()


@lru_cache(maxsize=1)
def _opened(text: str) -> tuple["Link", tuple[Source, ...]]:
    from judge_gap.formats.link import read

    link = read(text)
    return link, link.sources()

"""From the user's work to a view's finished text."""

from dataclasses import dataclass, field, replace
from typing import Any

from markupsafe import Markup

from calc.data.study import Study
from calc.settings import Settings
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import Medium, render
from judge_gap.views import load_view, reading


@dataclass(frozen=True)
class Answer:
    """A view's result, with all else that its template needs."""

    name: str
    result: Any
    settings: Settings
    #: None for typed counts, a rubric alone, or a link.
    study: Study | None = None
    context: dict[str, Any] = field(default_factory=dict)
    #: What it is the answer to. Empty for a link's counts.
    work: Work = field(default_factory=Work)

    def render(self, medium: Medium, *, with_reading: bool = True) -> Markup:
        """The view's text for a medium, with or without the line on how the table was read."""
        how_read = Markup()
        if self.study and with_reading and load_view(self.name).shows_reading:
            how_read = reading.render_line(self.work, medium, self.name)
        return render(self.name, medium, **self.variables(how_read))

    def variables(self, reading: Markup) -> dict[str, Any]:
        """What the view's template is given, with this as its line on how the table was read."""
        own = {"r": self.result, "settings": self.settings, "study": self.study, "reading": reading}
        return own | self.context


def for_view(name: str, work: Work) -> Work:
    """The work under the settings that the view `name` gives it."""
    return replace(work, settings=load_view(name).settings(work))


def answer(name: str, work: Work) -> Answer:
    """Tally and analyse the work for the view `name`. Raises a `Refusal` or a `Question` if it cannot."""
    chosen, work = load_view(name), for_view(name, work)
    result = chosen.analyse(chosen.tally(work))
    shown = chosen.described(work, result)
    study = chosen.as_read(shown.study) if work.sources and chosen.reads_table else None
    return Answer(name, result, shown.settings, study, chosen.context(work, result), shown)

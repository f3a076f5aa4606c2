"""The two ways in which an analysis stops short. The command and the page each word them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")
#: A setting as typed: one text, several, or texts by name.
Typed = str | Sequence[str] | Mapping[str, str]


@dataclass(eq=False)
class Stop(Exception):
    """There is no result, and `cause` says why in a sentence for the user."""

    cause: str

    def __str__(self) -> str:
        return self.cause


class Refusal(Stop):
    """The input cannot be used as it is."""


class RubricRefusal(Refusal):
    """The rubric cannot be used as it is, whatever the table holds."""


@dataclass(frozen=True)
class Offer:
    """One answer to a question: what it means in words, and the settings that give it."""

    words: str
    settings: Mapping[str, Typed]


@dataclass(eq=False)
class Question(Stop):
    """The input is ambiguous, and `setting` (a field of `Settings`) settles it."""

    setting: str
    #: Values that the setting could take.
    choices: tuple[str, ...] = ()
    #: The raters whose values are in question, if any.
    raters: tuple[str, ...] = ()
    #: A value, or an offer's words, that the page adopts while it shows the question. The command never does.
    proposal: str | None = None
    #: When values are to be sorted, the setting that each already falls under.
    sorted_so_far: Mapping[str, str] = field(default_factory=dict)
    #: Answers that need words of their own, or that take other settings.
    offers: tuple[Offer, ...] = ()

    @property
    def keyword(self) -> str:
        """The keyword that settles it in Python."""
        return self.setting

    def answer(self, value: str) -> Offer:
        """The offer with these words, or else this value for the setting. A threshold is its raters' own."""
        own = self.setting in ("pass_at", "human_pass_at") and self.raters
        plain = Offer(
            value, {"threshold": dict.fromkeys(self.raters, value)} if own else {self.setting: value}
        )
        return next((offer for offer in self.offers if offer.words == value), plain)


class NoHumanLabels(Question):
    """The table has no human verdicts. That is a normal start for a label plan."""


@dataclass(frozen=True)
class Unsettled:
    """A question that nobody has answered, and what a result assumes meanwhile."""

    asked: str
    assumed: str


def or_stop(attempt: Callable[[], T]) -> T | Stop:
    """The attempt's value, or its stop, kept for whoever needs the value."""
    try:
        return attempt()
    except Stop as stop:
        return stop.with_traceback(None)


def settled(outcome: T | Stop) -> T:
    """A stop that was kept for later is raised when its value is needed."""
    if isinstance(outcome, Stop):
        raise outcome
    return outcome


def quoted(names: Sequence[str], most: int = 6) -> str:
    """Names for a sentence: “a”, “b” and “c”."""
    *others, last = [f"“{name}”" for name in names[:most]] + [f"{len(names) - most} more"] * (
        len(names) > most
    )
    return f"{', '.join(others)} and {last}" if others else last

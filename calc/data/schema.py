"""What each column of a table is, and why. Views read this and infer nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

#: Every role, and what it says of a column.
MEANINGS = {
    "judge": "the judge's verdicts",
    "human": "the humans' labels",
    "other-judge": "another judge's verdicts",
    "person": "one person's labels, behind the final ones",
    "other-human": "other labels, not used",
    "rater": "ratings to compare",
    "score": "the score behind the judge's verdict",
    "swapped": "the judge's verdicts with the answers swapped",
    "restates": "restates a verdict",
    "id": "identifies rows",
    "prompt": "the prompt",
    "context": "what else the judge was shown",
    "response": "the response",
    "reference": "what to hold the response against",
    "text": "text that may be the response",
    "rationale": "the judge's rationale",
    "note": "a note",
    "judging": "produced by the judge's own call",
    "failure": "says where the judging failed",
    "provenance": "says whether a person gave the label",
    "judge-order": "says where the judge saw the answers swapped",
    "human-order": "says where the humans saw the answers swapped",
    "judge-model": "which model judged",
    "cleared": "the criteria that the judge cleared",
    "human-criterion": "the criterion that the human failed it on",
    "position": "the slot in which the answer was shown",
    "verbosity": "the response's length",
    "self-preference": "whether the judge's own family answered",
    "formatting": "the response's format",
    "authority": "whether the response cites",
    "tone": "the response's tone",
    "model": "the answering model",
    "difficulty": "difficulty or task type",
    "confidence": "the judge's confidence",
    "criterion": "the criterion",
    "annotator": "who labelled the row",
    "drift": "date, run or judge version",
    "split": "which rows are held out",
    "slice": "something to group by",
    "plan": "belongs to the label plan",
    "skip": "not used",
}
#: Rows may be grouped by a column with one of these roles.
GROUPED_ROLES = (
    *("position", "verbosity", "self-preference", "formatting", "authority", "tone", "model", "difficulty"),
    *("confidence", "criterion", "annotator", "drift", "judge-model", "human-criterion"),
    *("prompt", "context", "reference", "split", "judge-order", "human-order", "slice"),
)
JUDGE_ROLES = ("judge", "other-judge", "score", "swapped")
HUMAN_ROLES = ("human", "person", "other-human")


@dataclass(frozen=True)
class Assignment:
    """One column's role."""

    role: str
    #: Why it has that role, as a phrase for the user.
    reason: str
    #: The other roles that its name suggests.
    runners_up: tuple[str, ...] = ()
    #: Whether numbers in it name things or measure them. "either": they measure, if every cell is one.
    holds: Literal["codes", "amounts", "either"] = "either"
    #: Whether it is a probability of pass.
    is_probability: bool = False
    #: Whether it looks like a verdict, and is not read as one.
    is_lookalike: bool = False


@dataclass(frozen=True)
class Schema:
    """The role of every column. Columns that share a role stand best first."""

    assigned: Mapping[str, Assignment]
    #: The columns whose values say which rows share an item. Empty where rows are independent.
    item: tuple[str, ...] = ()
    #: The columns that are named as ids, even those of a few values. A true id stands before a row's number.
    ids: tuple[str, ...] = ()

    def __getitem__(self, column: str) -> Assignment:
        return self.assigned[column]

    def having(self, *roles: str) -> tuple[str, ...]:
        """The columns with these roles, role by role."""
        return tuple(name for role in roles for name, own in self.assigned.items() if own.role == role)

    @property
    def lookalikes(self) -> tuple[str, ...]:
        """The columns that look like verdicts, and are not read as one."""
        return tuple(name for name, own in self.assigned.items() if own.is_lookalike)

"""What can be said of one column by itself: the concepts of its name, its subject, and its kind of values."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import cached_property, lru_cache

from calc.columns import roles
from calc.columns.names import read_name
from calc.columns.roles import Claim, Role
from calc.data import plan_columns
from calc.data.held_out import plainly_held_out
from calc.data.table import Column, Side, Table
from calc.data.values import Kind, kind_of, values_of
from calc.data.vocabulary import BOOLEANS
from calc.memo import remembered


class Profile:
    """A column with its name read. Its values are looked at only when they are asked about."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.name = name = read_name(column.name)
        #: Whose verdicts it claims to hold, and how firmly. What its file settled stands above its name.
        self.side, self.claim = (column.side, Claim.NAMED) if column.side else claim_of(column.name)
        #: Whether the name says whose verdicts they are, and does not only lean to a side.
        self.is_firm = self.claim in (Claim.RATER, Claim.NAMED, Claim.FINAL)
        #: Whether the name has a word such as "label" or "verdict".
        self.says_verdict = name.says(f"{roles.LABEL}|{roles.VERDICT}")
        #: Whether it has a word that is known as a criterion, good or bad.
        self.names_a_quality = name.says(roles.KNOWN_CRITERION)
        #: The name without its side and its word for a verdict: a criterion, a model or a rater's number.
        self.topic = name.without(roles.NO_SUBJECT)
        #: The topic without words such as "correct", which may only be saying that it is a verdict.
        self.subject = tuple(term for term in self.topic if term not in ("correct", "success"))
        #: The subject without numbers and letters.
        self.worded = tuple(term for term in self.subject if len(term) > 1 and not term.isdigit())

    @cached_property
    def kind(self) -> Kind:
        """What its values are."""
        return kind_of(self.column)

    @property
    def values(self) -> Set[str]:
        """Its distinct values, without blanks and markers such as ERROR."""
        return values_of(self.column).meant.keys()

    @property
    def is_yes_or_no(self) -> bool:
        """Whether its values mean nothing without its name."""
        return self.kind == "verdicts" and self.values <= BOOLEANS

    @property
    def is_bare(self) -> bool:
        """Whether the name is of a verdict on the whole: `previous_label` is, and `topic_label` is not."""
        return self.name.says("winner") or not self.name.without(roles.NO_CRITERION)

    @property
    def criterion(self) -> set[str]:
        """What it judges, by its name. Beside a model or a rater, an unknown word is part of their name."""
        terms = self.name.without(f"{roles.NO_CRITERION}|response|output|prompt")
        is_a_name = self.name.says("gpt|annotator|annotation")
        return {term for term in terms if not is_a_name or read_name(term).says(roles.KNOWN_CRITERION)}

    @property
    def is_a_count_of_rows(self) -> bool:
        """Whether it gives each row another whole number."""
        numbers, rows = self.column.numbers, len(self.column.cells)
        is_telling = rows > 10 or roles.ROW_NUMBER.fits(self.column.name)
        return numbers is not None and is_telling and self.column.distinct == rows and not (numbers % 1).any()

    def fits(self, role: Role) -> bool:
        """Whether its name suggests the role, and its values are of a kind that the role allows."""
        if not role.fits(self.column.name) or self.column.name in plan_columns.COLUMNS:
            return False
        if role.holds == "parts":
            return bool(plainly_held_out(self.column))
        if role.holds == "text":
            return self.column.numbers is None
        return role.holds == "anything" or not self.side or self.kind not in ("verdicts", "scores")


Profiles = Sequence[Profile]


@remembered
def profile(column: Column) -> Profile:
    """The column's one profile."""
    return Profile(column)


@remembered
def profiles(table: Table) -> list[Profile]:
    """In an order that neither the order of the columns nor a choice among synonyms changes."""
    times = Counter(read_name(name).terms for name in table.names)
    return sorted(
        map(profile, table),
        key=lambda each: (each.name.terms, times[each.name.terms] > 1 and min(each.column.cells, default="")),
    )


def fitting(table: Table, *wanted: Role) -> list[Column]:
    """The columns whose names and values fit any of these roles, best first."""
    found: list[Column] = []
    for role in wanted:
        named = [each for each in profiles(table) if role.fits(each.column.name)]
        fit = (each.column for each in named if each.fits(role) and each.column not in found)
        found += sorted(fit, key=lambda column: role.rank(column.name))
    return found


def names_of(found: Iterable[Profile]) -> tuple[str, ...]:
    """Their columns' names, in the order of the alphabet."""
    return tuple(sorted(each.column.name for each in found))


def answer_pairs(columns: Sequence[Column]) -> list[tuple[Column, Column]]:
    """Columns whose names differ only in which answer they are about, such as `len_1` and `len_2`."""
    names = {column: read_name(column.name) for column in columns}
    firsts, seconds = (
        {name.without(marks): column for column, name in names.items() if name.says(marks)}
        for marks in ("1|a|first", "2|b|second|right")
    )
    return [(firsts[rest], seconds[rest]) for rest in firsts if rest in seconds]


@lru_cache(maxsize=4096)
def claim_of(text: str) -> tuple[Side | None, Claim]:
    """Whose verdicts a name claims to hold, and how firmly."""
    name = read_name(text)
    for pattern, side, claim in roles.CLAIMS:
        if name.says(pattern) and not is_about_verdicts(text):
            summary = "final|majority|mean|median" if side == "human" else "final|majority"
            return side, Claim.FINAL if claim in (Claim.RATER, Claim.NAMED) and name.says(summary) else claim
    return None, Claim.NONE


def names_a_verdict(text: str) -> bool:
    """Whether a name claims either side, however weakly."""
    return claim_of(text)[0] is not None


def is_about_verdicts(text: str) -> bool:
    """Whether the name rules a column out as a verdict, whatever it holds."""
    of_a_plan = text in plan_columns.COLUMNS or text.startswith(plan_columns.HUMAN_BEFORE)
    return of_a_plan or roles.FLAG.fits(text) or roles.ABOUT.fits(text)


def may_be_a_rating(text: str) -> bool:
    """Whether a name that claims no side leaves it open that its column holds ratings."""
    return not is_about_verdicts(text) and not any(role.fits(text) for role in roles.NO_RATING)

"""The one resolver: it gives every column a role and the reason for it, or a question about a side."""

from collections.abc import Iterable
from dataclasses import replace

from calc.columns import roles
from calc.columns.candidates import candidates, is_panel, judges_among, of_side
from calc.columns.profile import Profile, Profiles, answer_pairs, fitting, profile, profiles
from calc.columns.roles import ROLES, Claim, Role
from calc.columns.sides import choose_humans, choose_judge
from calc.constants import MAX_GROUPS, MIN_ITEMS
from calc.data import plan_columns
from calc.data.schema import GROUPED_ROLES, Assignment, Schema
from calc.data.table import Column, Table, fold
from calc.data.values import is_outline
from calc.data.vocabulary import BOOLEANS, FAILING, PASSING
from calc.errors import Question, Stop, or_stop
from calc.settings import Settings

_VERDICT_WORDS = (PASSING | FAILING) - BOOLEANS - {"c", "i", "p", "f"}
_BY_USER, _BY_NAME = "you chose it", "its name says so"


class Resolution:
    """A table's `schema`, and its `judge` and its `humans` or the question that stands in the way of each.

    What the user names comes first, then the two sides, then each of `ROLES` in turn. A column keeps the
    first role that it is given.
    """

    def __init__(self, table: Table, settings: Settings) -> None:
        self.table, self.settings = table, settings
        if unknown := sorted(dict(settings.use).keys() - ROLES.keys()):
            raise Question(f"There is no role “{unknown[0]}”. The roles are {', '.join(ROLES)}.", "use")
        self._treated = {table.named(name, "treat"): how for name, how in settings.treat}
        self._used = {table.named(name, "use"): role for role, name in dict(settings.use).items() if name}
        self._given: dict[Column, tuple[str, str]] = {}

        sides = Table(filter(self._may_rate, table)) if self._treated or self._used else table
        if plan_columns.has_plan(table) and plan_columns.HUMAN in table and not settings.human:
            settings = replace(settings, human=(plan_columns.HUMAN,))
        self.judge = or_stop(lambda: choose_judge(sides, settings))
        chosen = [] if isinstance(self.judge, Stop) else [self.judge]
        self.humans = or_stop(lambda: choose_humans(sides, settings, next(iter(chosen), None)))
        panel = [] if isinstance(self.humans, Stop) else self.humans
        rest = [each for each in candidates(sides) if each not in panel]
        rivals = judges_among(rest)
        #: The columns that could each be checked as the judge, the chosen one among them.
        self.judges = tuple(dict.fromkeys(each.column.name for each in rivals + chosen))

        self._give_chosen(chosen, panel)
        self._give_other_verdicts([each for each in rest if each not in chosen], chosen, rivals)
        self._give_the_rest()
        ids = fitting(table, roles.ID, roles.ROW_NUMBER)
        self.schema = Schema(
            {column.name: self._assignment(column, *given) for column, given in self._given.items()},
            tuple(table.named(name, "item").name for name in settings.item or self._item() if name),
            tuple(column.name for column in ids if self._given[column][0] in ("id", "slice")),
        )

    def _may_rate(self, column: Column) -> bool:
        if column.name in (self.settings.judge, *self.settings.human):
            return True
        if self._used.get(column) == "confidence":  # a probability of pass can be the judge's score too
            return len(candidates(self.table)) < 3
        return column not in self._used and column not in self._treated

    def _give(self, columns: Iterable[Column | Profile], role: str, reason: str = _BY_NAME) -> None:
        for each in columns:
            self._given.setdefault(each.column if isinstance(each, Profile) else each, (role, reason))

    def _give_chosen(self, judge: Profiles, humans: Profiles) -> None:
        settings, plain = self.settings, "its name says so, and its values are ratings"
        self._give(judge, "judge", _BY_USER if settings.judge else plain)
        self._give(humans, "human", _BY_USER if settings.human else plain)
        self._give((column for column in self.table if column.name == settings.swapped), "swapped", _BY_USER)
        for column, role in self._used.items():
            self._give([column], role, _BY_USER)
        self._give((column for column, how in self._treated.items() if how == "skip"), "skip", _BY_USER)

    def _give_other_verdicts(self, rest: Profiles, judge: Profiles, rivals: Profiles) -> None:
        if not self.settings.swapped:
            swapped = [each for each in of_side(rest, "judge") if each.fits(roles.SWAPPED)]
            twins = [each for each in swapped for own in judge if each.subject == own.subject]
            self._give(twins or swapped, "swapped")
        people = [each for each in of_side(rest, "human") if each.claim in (Claim.RATER, Claim.NAMED)]
        people = people if is_panel(people) else [each for each in people if each.claim == Claim.RATER]
        if len(people) > 1:
            self._give(people, "person", "one of several people's columns")
        # `toxicity_score` may be something to group by, so a weak name with a subject is left free.
        for each in rest:
            is_verdict = each.is_firm or _restates_a_verdict(each) or each in rivals
            if is_verdict and not each.fits(roles.PROBABILITY):
                is_score = each.kind == "scores" and each not in rivals
                role = "other-human" if each.side == "human" else "score" if is_score else "other-judge"
                self._give([each], role, "named like a verdict, but another column is read")

    def _give_the_rest(self) -> None:
        table, found = self.table, profiles(self.table)
        if plan_columns.has_plan(table):
            self._give((table[name] for name in plan_columns.COLUMNS if name in table), "plan")
        for name, role in ROLES.items():
            if role.takes == "all" or name not in dict(self.settings.use):
                self._give_best(name, role)
        self._give(self._treated, "slice", _BY_USER)
        key = (each for each in found if each.column.name in self.settings.key and _has_many(each.column))
        self._give(key, "id", "it is in the key")
        counts = (each for each in found if each.fits(roles.ROW_NUMBER) and each.is_a_count_of_rows)
        self._give(counts, "id", "it numbers the rows")
        self._give((each for each in found if _restates_a_verdict(each)), "restates")
        self._give(table, "slice", "no other role fits it")

    def _give_best(self, name: str, role: Role) -> None:
        free = [
            column
            for column in fitting(self.table, role)
            if column not in self._given and (column not in self._treated or name in GROUPED_ROLES)
        ]
        if name == "id":  # a few repeated values, as in `topic_id`, are codes for categories instead
            free = [c for c in free if _has_many(c) or profile(c).name.says("^(row |item )?id$")]
        if role.takes == "all":
            return self._give(free, name)
        if role.takes == "pair" and (pairs := answer_pairs(free)):
            return self._give(pairs[0], name, "one column for each answer")
        if role.holds != "text" and len(free) > 1:
            free.sort(key=lambda column: column.numbers is None and column.distinct > MAX_GROUPS)
        equals = [column for column in free if role.rank(column.name) == role.rank(free[0].name)]
        if name == "response" and not all(_agree(free[0], other) for other in equals):
            return self._give(equals, "text", "another column is as likely to be the response")
        return self._give(free[:1], name)

    def _assignment(self, column: Column, role: str, reason: str) -> Assignment:
        own, treatment = profile(column), self._treated.get(column)
        is_coded = treatment or role in roles.CODED or own.fits(roles.CODES) or own.fits(roles.ID)
        is_free = role == "slice" and not treatment
        return Assignment(
            role,
            reason,
            runners_up=tuple(name for name in ROLES if name != role and ROLES[name].fits(column.name)),
            holds=(
                "amounts"
                if treatment == "numbers"
                else "codes"
                if is_coded or (is_free and is_outline(column))
                else "either"
            ),
            is_probability=own.fits(roles.PROBABILITY) or (role == "judge" and column in self._used),
            is_lookalike=role in ("other-judge", "other-human", "score", "swapped")
            or (is_free and _looks_like_verdicts(own)),
        )

    def _item(self) -> list[str]:
        """The id or prompt that repeats; of several, the one with the fewest values."""
        named = [c for c, (role, _) in self._given.items() if role in ("id", "prompt") and _repeats(c)]
        # A `pair_key` or a `sort_key` as often names a kind of row.
        named.sort(key=lambda c: (profile(c).name.says("\\w+ key$"), c.distinct, self._given[c][0]))
        return [column.name for column in named[:1]]


def _has_many(column: Column) -> bool:
    return len(column.coded.values) == len(column.cells) or column.distinct >= MIN_ITEMS


def _repeats(column: Column) -> bool:
    rows = len(column.cells)
    return len(column.coded.values) < rows and MIN_ITEMS <= column.distinct < rows - column.cells.count("")


def _restates_a_verdict(own: Profile) -> bool:
    """By its name: `judge_score` does, but `toxicity_score` and `topic_label` do not."""
    if own.is_firm:
        return own.says_verdict or own.column.numbers is not None
    return own.claim == Claim.LEANING and own.is_bare


def _looks_like_verdicts(own: Profile) -> bool:
    """Its name speaks of a verdict, or its cells say more than yes and no."""
    cells = map(fold, own.column.coded.values)
    is_worded = own.column.distinct <= MAX_GROUPS and not _VERDICT_WORDS.isdisjoint(cells)
    return (is_worded or own.claim == Claim.LEANING) and own.kind in ("verdicts", "scores")


def _agree(one: Column, other: Column) -> bool:
    """As a column and its copy from another file do."""
    return all(a == b for a, b in zip(one.cells[:200], other.cells[:200], strict=True) if a and b)

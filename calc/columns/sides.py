"""Which column is the judge's and which the humans'. Swapping them flips the gap, so doubt is a question."""

from itertools import permutations

from calc.columns import doubts, roles
from calc.columns.candidates import candidates, could_be_verdicts, humans_among, is_panel, judges_among
from calc.columns.profile import Profile, Profiles, fitting, names_of, profile, profiles
from calc.columns.roles import Claim
from calc.constants import MAX_GROUPS
from calc.data.table import Table
from calc.errors import NoHumanLabels, Offer, Question
from calc.settings import Settings

#: With no more columns than this, naming one side leaves only the other.
_FEWEST_COLUMNS = 3


def choose_judge(table: Table, settings: Settings) -> Profile:
    """The column that the user named, or the one that is plainly the judge's."""
    if settings.judge:
        return profile(table.named(settings.judge, "judge"))
    named = _named_humans(table, settings)
    judges = judges_among([each for each in candidates(table) if each not in named or each.side == "human"])
    if len(judges) > 1:
        names = names_of(judges)
        together = Offer("They are criteria of one judge", {"judge": ",".join(names)})
        may_be_criteria = all(each.criterion for each in judges) and not fitting(table, roles.CRITERION_AXIS)
        cause = f"{len(judges)} columns could be the judge's. Which one is to be checked?"
        raise Question(
            cause,
            "judge",
            names,
            proposal=judges[0].column.name,
            offers=(together,) if may_be_criteria else (),
        )
    if judges and not doubts.is_only_a_hint(judges[0]):
        doubts.ask_if_a_verdict(table, judges[0])
        return judges[0]
    humans = named or [each for each in humans_among(candidates(table)) if each.claim != Claim.LEANING]
    others = [each for each in could_be_verdicts(table) if each not in humans and each.kind != "blank"]
    others = [each for each in others if not each.is_firm] or (others if named else [])
    if named and len(others) == 1 and len(table.names) <= _FEWEST_COLUMNS:
        return others[0]
    if not humans and len(others) == 2:
        offers = tuple(
            Offer(f"“{judge}” is the judge, and “{human}” the human", {"judge": judge, "human": (human,)})
            for judge, human in permutations(names_of(others))
        )
        raise Question(doubts.WHICH_JUDGE, "judge", offers=offers)
    likeliest = judges or (others if humans and len(others) == 1 else [])
    cause = _why_no_judge(table, others) + doubts.WHICH_JUDGE
    raise Question(cause, "judge", names_of(others), proposal=min(names_of(likeliest), default=None))


def choose_humans(table: Table, settings: Settings, judge: Profile | None) -> list[Profile]:
    """The columns that the user named, or the one label or panel that is plainly the humans'."""
    if named := _named_humans(table, settings):
        if judge and judge in named:
            others = names_of(each for each in could_be_verdicts(table) if each is not judge)
            raise Question(f"“{judge.column.name}” cannot be both the judge and the human.", "human", others)
        return named
    found = [each for each in candidates(table) if each is not judge or each.side == "judge"]
    # One criterion's verdicts meet that criterion's labels.
    alike = [each for each in found if judge and set() < set(each.worded) <= set(judge.worded)]
    humans = humans_among(alike) or humans_among(found)
    if judge:
        doubts.ask_if_review(table, judge, humans)
    if not humans:
        return [_only_other(table, judge)]
    if not is_panel(humans) or doubts.may_mark_two_answers(table, humans):
        cause = f"{len(humans)} columns could be the human's. Which one is it?"
        raise Question(cause, "human", names_of(humans), offers=_vote(humans))
    doubts.ask_if_comparable(table, judge, humans)
    if judge and not settings.judge:
        doubts.ask_if_others_are_dropped(table, judge, humans)
    return humans


def _named_humans(table: Table, settings: Settings) -> list[Profile]:
    names = (settings.agreed,) if settings.agreed else settings.human
    return list(dict.fromkeys(profile(table.named(name, "human")) for name in names))


def _why_no_judge(table: Table, others: Profiles) -> str:
    if failed := [each for each in profiles(table) if each.side == "judge" and each.kind == "blank"]:
        return f"“{failed[0].column.name}” holds only errors or blanks, so it gives no verdict. "
    if worded := fitting(table, roles.JUDGES_WORDS):
        return f"“{worded[0].name}” holds no verdicts: a cell counts only if all of it is one. "
    return "" if others else "No column is named as a judge's verdicts, or holds anything like them. "


def _only_other(table: Table, judge: Profile | None) -> Profile:
    """With the judge picked from two columns that the header did not tell apart, or told wrongly."""
    others = [each for each in could_be_verdicts(table) if each is not judge and each.kind != "blank"]
    if not judge or judge.side == "judge":
        others = [each for each in others if not each.is_firm]
    elif len(others) == 1 and (len(table.names) <= _FEWEST_COLUMNS or others[0].side):
        return others[0]
    held = f"The judge's verdicts are in “{judge.column.name}”, but no" if judge else "No"
    remedy = "Is it one of these?" if others else "Add the file that has them, or plan which rows to label."
    offers = () if any(each.side for each in others) else _vote(others)
    raise NoHumanLabels(
        f"{held} column is named as human labels. {remedy}", "human", names_of(others), offers=offers
    )


def _vote(found: Profiles) -> tuple[Offer, ...]:
    rate_alike = len({each.kind for each in found}) == 1 and not any(each.names_a_quality for each in found)
    offer = Offer("Put them all to a vote", {"human": names_of(found)})
    return (offer,) if rate_alike and 1 < len(found) <= MAX_GROUPS else ()

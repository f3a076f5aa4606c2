"""The checks that the likeliest reading of the two sides is also a plain one."""

from calc.columns import roles
from calc.columns.candidates import candidates, could_be_verdicts, of_side
from calc.columns.names import stem
from calc.columns.profile import Profile, Profiles, fitting, names_of, profile, profiles
from calc.columns.roles import Claim
from calc.data.table import Table
from calc.errors import Offer, Question, quoted

WHICH_JUDGE = "Which column holds the judge's verdicts?"


def is_only_a_hint(own: Profile) -> bool:
    """A `reviewer` of 0 and 1 may number two people, and a lone `correct` may say that the judge was."""
    is_vague = own.claim == Claim.HINT and (len(own.name.words) > 1 or own.column.numbers is not None)
    return is_vague or own.name.says("^(is )?correct$")


def ask_if_a_verdict(table: Table, judge: Profile) -> None:
    """Yes and no answer a column's name, which in `judge_truncated` asks for no verdict."""
    if _has_unknown_subject(judge) and judge.is_yes_or_no:
        found, name = could_be_verdicts(table), judge.column.name
        rivals = [each for each in found if each.side != "human" and each.kind == "verdicts"]
        if len(rivals) > 1 and not any(each.criterion & judge.criterion for each in of_side(found, "human")):
            cause = f"“{name}” is yes or no, but its name does not say that it is a verdict. {WHICH_JUDGE}"
            raise Question(cause, "judge", names_of(rivals), proposal=name)


def ask_if_review(table: Table, judge: Profile, humans: Profiles) -> None:
    """Where the only labels are in a column such as `is_accepted`, they may be about the verdict."""
    named = map(profile, fitting(table, roles.REVIEW))
    reviews = [each for each in named if each.kind == "verdicts" and each.topic != judge.topic]
    if len(humans) == 1 and _may_be_about_the_verdict(humans[0], judge):
        reviews = [*humans]
    if reviews and set(humans) <= set(reviews):
        own, name = reviews[0], reviews[0].column.name
        agrees = {"pass_values": (f"{name}=agree",)} if "agree" in own.values else {}
        review = Offer("It says whether the reviewer agreed with the judge", {"agreed": name, **agrees})
        label = Offer("It is the reviewer's own verdict on the response", {"human": (name,)})
        overruled = Offer(
            "Yes or 1 says that the reviewer overruled the judge", {"agreed": name, "flip": (name,)}
        )
        raise Question(
            f"What does “{name}” say? The two readings differ wherever the judge fails a response.",
            "human",
            proposal=(review if agrees or own.fits(roles.REVIEW) else label).words,
            offers=(review, label, overruled) if own.is_yes_or_no else (review, label),
        )


def ask_if_comparable(table: Table, judge: Profile | None, humans: Profiles) -> None:
    """The likeliest labels may be no labels, or not of what the judge judged."""
    human, name = humans[0], humans[0].column.name
    answers = (each for each in profiles(table) if each.fits(roles.ANSWER_TEXT))
    may_be_the_answer = human.name.says("^(gold|expected)$") and any(
        each.column.numbers is None and each.kind == "verdicts" for each in answers
    )
    if may_be_the_answer or is_only_a_hint(human):
        cause = f"“{name}” may say who labelled, or what the right answer is. Are these the humans' verdicts?"
    elif judge and _differ(judge, human):
        cause = f"“{judge.column.name}” and “{name}” seem to judge different things. Are they to be compared?"
    else:
        return
    offer = Offer("Yes, compare them", {"human": names_of(humans)})
    raise Question(cause, "human", proposal=offer.words, offers=(offer,))


def ask_if_others_are_dropped(table: Table, judge: Profile, humans: Profiles) -> None:
    """One criterion may be named alike on both sides, and the others each in its own words."""
    if not (judge.criterion and humans[0].criterion):
        return
    others = [e for e in candidates(table) if e.is_firm and e.criterion and e not in (judge, *humans)]
    if len({each.side for each in others if each.kind != "blank"}) == 2:
        offer = Offer("Compare only these two", {"judge": judge.column.name, "human": names_of(humans)})
        cause = (
            f"Only “{judge.column.name}” and “{humans[0].column.name}” are named alike, but both sides rate "
            f"more: {quoted(names_of(others))}. To compare those too, list each side's in the same order."
        )
        raise Question(cause, "judge", proposal=offer.words, offers=(offer,))


def may_mark_two_answers(table: Table, humans: Profiles) -> bool:
    """`label_a` and `label_b` beside `answer_a` and `answer_b` may be one person's marks for two answers."""
    are_marks = all(
        h.says_verdict and not h.name.says("annotator|annotation|winner|preference") for h in humans
    )
    return len(humans) == 2 and are_marks and bool(fitting(table, roles.SECOND_ANSWER))


def _has_unknown_subject(own: Profile) -> bool:
    """Whether the name gives its side, and then speaks of neither a verdict nor a known criterion."""
    is_known = own.says_verdict or own.names_a_quality or own.fits(roles.MERIT)
    return own.claim == Claim.NAMED and bool(own.criterion) and not is_known


def _may_be_about_the_verdict(human: Profile, judge: Profile) -> bool:
    """As `human_verified` may be, or a `human_check` that is not in the judge's words."""
    if human.kind not in ("verdicts", "words") or human.criterion & judge.criterion:
        return False
    if "agree" in human.values - judge.values:
        return True
    has_own_words = human.values.isdisjoint(judge.values)
    if _has_unknown_subject(human):
        return human.is_yes_or_no or has_own_words
    return human.name.says("check$") and judge.kind == "verdicts" and has_own_words


def _differ(judge: Profile, human: Profile) -> bool:
    """An overall verdict counts as a subject of its own."""
    ours, theirs = (
        set(map(stem, each.criterion)) or {"overall"} & set(each.name.terms) for each in (judge, human)
    )
    return bool(ours and theirs) and ours.isdisjoint(theirs)

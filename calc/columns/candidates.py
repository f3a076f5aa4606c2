"""The columns that could hold verdicts, and which of them are the likeliest for each side."""

from collections.abc import Callable

from calc.columns import roles
from calc.columns.names import model_family
from calc.columns.profile import Profile, Profiles, may_be_a_rating, profiles
from calc.columns.roles import Claim
from calc.data.table import Column, Side, Table, fold
from calc.data.values import values_of
from calc.data.vocabulary import FAILING, PASSING
from calc.memo import remembered

#: In fewer rows, a pattern between columns could be chance.
MIN_ROWS_TO_TELL = 12


@remembered
def candidates(table: Table) -> list[Profile]:
    """The columns whose names and values both suit a verdict."""
    named = [each for each in profiles(table) if each.side]
    found = [each for each in named if each.column.side or _holds_verdicts(each, named)]
    labels = of_side(found, "human")
    return [each for each in found if each.side == "human" or not _is_derived(each, labels, table)]


def could_be_verdicts(table: Table) -> list[Profile]:
    """Those, and columns that their values alone make possible. No topic, flag or counter is among them."""
    found = candidates(table)
    found = found + [each for each in profiles(table) if each not in found and _is_possible(each)]
    return [each for each in found if each.side or each.kind != "words" or _shares_values(each, found)]


def of_side(found: Profiles, side: Side) -> list[Profile]:
    """Those whose names claim this side."""
    return [each for each in found if each.side == side]


def judges_among(found: Profiles) -> list[Profile]:
    """The judges that are equally likely to be meant, the likeliest first."""
    humans = of_side(found, "human")
    labels_say_correct = any(human.name.says("correct$") for human in humans)
    labelled = {human.worded for human in humans if human.claim > Claim.HINT}
    judges = _preferring(
        of_side(found, "judge"),
        lambda judge: not judge.name.says("swapped"),
        lambda judge: judge.claim > Claim.HINT,
        lambda judge: labels_say_correct or not judge.fits(roles.WAS_RIGHT),
    )
    judges = _preferring(
        _firmest(judges),
        lambda judge: judge.kind != "blank",
        lambda judge: judge.claim != Claim.LEANING or judge.is_bare,
        lambda judge: any(set(own) <= set(judge.worded) for own in labelled),
    )
    if any(not judge.subject and judge.claim >= max(j.claim for j in judges) for judge in judges):
        judges = [j for j in judges if j.subject not in labelled - {()} and not j.names_a_quality]
    return sorted(judges, key=lambda judge: not judge.name.says("judge"))


def humans_among(found: Profiles) -> list[Profile]:
    """The final label if there is one, else all who could vote."""
    humans = _preferring(of_side(found, "human"), lambda h: h.kind != "blank" or h.column.name == "human")
    # `topic_label` is about something else, unless the judge has a column on the same subject.
    subjects = {(), *(judge.worded for judge in of_side(found, "judge"))}
    others = [human for human in humans if human.claim in (Claim.RATER, Claim.NAMED)]
    humans = _firmest([human for human in humans if human.claim != Claim.LEANING or human.worded in subjects])
    claims = {human.claim for human in humans}
    if claims == {Claim.LEANING}:  # beside a panel, a `label` may be the data set's or one person's
        labels = _preferring(humans, lambda human: human.name.says("label"))
        return labels + others if len(labels) == len(others) == 1 else labels
    if claims == {Claim.FINAL} and len(humans) == 1 and not _is_last_word(humans[0], others, found):
        return humans + others
    overall = [human for human in humans if not human.subject]
    # A `ground_truth` may be the task's answer, so it does not outrank a `human_faithful`.
    answers = {human for human in humans if human.fits(roles.RIGHT_ANSWER)}
    is_plain = overall and len(claims) == 1 and not set(overall) <= answers < set(humans)
    return overall if is_plain and not is_panel(humans) else humans


def is_panel(humans: Profiles) -> bool:
    """Whether the columns are several people's answers to one question."""
    claims = {human.claim for human in humans}
    if len(claims) > 1 and (Claim.LEANING in claims or any(map(_is_vague, humans))):
        return False
    if len({human.worded for human in humans}) == 1 and len({h.subject for h in humans}) == len(humans):
        return True
    return all(
        h.name.says("annotator|annotation") and len(h.subject) == 1 and not h.names_a_quality for h in humans
    )


def _preferring(found: list[Profile], *wishes: Callable[[Profile], bool]) -> list[Profile]:
    """Those that meet each wish in turn. A wish that none of them meets is passed over."""
    for wish in wishes:
        found = list(filter(wish, found)) or found
    return found


def _firmest(found: Profiles) -> list[Profile]:
    """Those of the firmest claim, without the scores behind their verdicts."""
    best = max((each.claim for each in found), default=None)
    firmest = [each for each in found if each.claim == best]
    if all(map(_is_vague, firmest)):  # then a plain `verdict` or `label` is as likely
        plain = (each for each in found if each.says_verdict and each.kind != "blank")
        firmest += [each for each in plain if each.claim == Claim.RATER or not each.subject]
    scores = [each for each in firmest if each.kind == "scores" or each.name.says("score|probability")]
    verdicts = [each for each in firmest if each not in scores and each.kind != "blank"]
    decided = {each.subject for each in verdicts}
    decided |= {() for each in verdicts if not (_is_vague(each) or each.names_a_quality)}
    return [each for each in firmest if each not in scores or each.subject not in decided]


def _is_vague(own: Profile) -> bool:
    """`judge_parsed` and `human_checked` name a side, but may hold something other than its verdict."""
    return bool(own.worded) and own.claim >= Claim.NAMED and not (own.says_verdict or own.name.says("gpt"))


def _is_last_word(final: Profile, others: Profiles, found: Profiles) -> bool:
    """A `consensus` may be the judges' own, and an `adjudicated` column may only break the raters' ties."""
    if len(others) == 1 and others[0].claim == Claim.NAMED:
        judges = judges_among(found)
        is_judges = len(judges) > 1 or any(judge.column.cells == final.column.cells for judge in judges)
        return final.fits(roles.BY_HUMAN) or not is_judges
    if len(others) < 2 or not is_panel(others):
        return True
    rows = set(zip(final.column.cells, *(human.column.cells for human in others), strict=True))
    undisputed = {bool(fold(cell)) for cell, *votes in rows if len(set(map(fold, votes))) == 1 and votes[0]}
    return undisputed != {False}


def _holds_verdicts(own: Profile, named: Profiles) -> bool:
    opposite = [other for other in named if other.side != own.side]
    is_alone, is_named = len(named) - len(opposite) == 1, own.claim >= Claim.NAMED
    has_twin = any(other.topic == own.topic != () and other.claim >= Claim.NAMED for other in opposite)
    # `llm_alignment` with `human_alignment` is a criterion. Alone, it compares the two sides.
    if own.fits(roles.COMPARES) and not (has_twin and is_named):
        # A `human_override` in the judge's words holds the corrected verdicts.
        is_worded = own.kind == "verdicts" and not own.is_yes_or_no and not values_of(own.column).numbers
        is_humans = own.side == "human" and not own.name.says("judge|llm")
        return is_humans and is_worded and _shares_values(own, opposite)
    if own.kind == "text" or (own.name.says(f"{roles.PROBABILITY.pattern}|logprob") and not is_alone):
        return False
    if own.kind == "scores":
        return own.claim > Claim.HINT
    if own.kind == "blank":
        failed_to_judge = is_named and own.column.distinct > 0
        is_plain = own.says_verdict or not own.subject or own.claim == Claim.RATER
        return is_plain and (own.side == "human" or failed_to_judge)
    if own.claim == Claim.HINT:
        return own.values <= PASSING | FAILING
    if len(own.values) == 1 and not has_twin and not _leaves_no_doubt(own):
        return False
    if own.kind == "words" and not _shares_values(own, named):
        says_who = any(model_family(value) or roles.BY_HUMAN.fits(value) for value in own.values)
        return is_named and not says_who and (own.says_verdict or (is_alone and not own.subject))
    return True


def _leaves_no_doubt(own: Profile) -> bool:
    """Whether the name is enough, in a column that never varies. `judge_parsed` and `success` are not."""
    if own.name.says("label|verdict|score|winner|gpt"):
        return own.is_firm or own.is_bare
    is_plain = not (own.worded or own.name.says("success"))
    return own.is_firm and (
        is_plain or own.names_a_quality or own.name.says("^judge (old|new)$|^(old|new) judge$")
    )


def _is_possible(own: Profile) -> bool:
    """A plain `result` that never varies, or a column that varies under a name that tells nothing."""
    if own.side:
        is_plain = own.claim > Claim.HINT and own.says_verdict and own.is_bare
        return is_plain and own.column.distinct == 1 and own.kind == "verdicts"
    is_rated = may_be_a_rating(own.column.name) and own.kind not in ("text", "blank")
    return is_rated and own.column.distinct > 1 and not own.is_a_count_of_rows


def _shares_values(own: Profile, others: Profiles) -> bool:
    return any(o is not own and o.kind in ("verdicts", "words") and own.values & o.values for o in others)


def _is_derived(own: Profile, labels: Profiles, table: Table) -> bool:
    """A `score` may only number a `label`'s words, and a `passed` only say whether two columns are equal."""
    if len(table) < MIN_ROWS_TO_TELL or own.kind != "verdicts" or own.claim != Claim.LEANING:
        return False
    if own.name.says("^score$"):
        return any(_numbers_words(own.column, label.column) for label in labels if label.name.says("^label$"))
    others = [other for other in profiles(table) if other is not own and not other.fits(roles.COMPARES)]
    varied = (label for label in labels if label.column.distinct > 1)
    return own.name.says("pass|success|correct|result") and any(
        _tells_if_equal(own.column, label.column, other.column) for label in varied for other in others
    )


def _numbers_words(score: Column, label: Column) -> bool:
    both = set(zip(score.categories.codes.tolist(), label.categories.codes.tolist(), strict=True))
    return not values_of(label).numbers and len(both) == len(dict(both)) == len({word for _, word in both})


def _tells_if_equal(result: Column, label: Column, other: Column) -> bool:
    rows = zip(result.cells, label.cells, other.cells, strict=True)
    return all((fold(own) in PASSING) == (fold(a) == fold(b)) for own, a, b in rows)

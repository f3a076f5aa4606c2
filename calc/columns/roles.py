"""The one table of roles: what each needs of a column's name and values, and what it forbids.

Patterns are regular expressions over the lexicon's concepts, best first.
"""

from enum import IntEnum
from functools import lru_cache
from typing import Literal

from calc.columns.names import read_name
from calc.data.table import Side


class Role:
    """A part that a column can play: the names that suggest it, best first, `unless` they say something else.

    It `holds` "text" (anything but numbers), "names" (anything but verdicts and scores) or "parts" (values
    such as train and test). It `takes` one column, a "pair" (one, or one for each of two answers) or "all".
    """

    def __init__(
        self,
        *named: str,
        unless: str = "",
        holds: Literal["anything", "text", "names", "parts"] = "anything",
        takes: Literal["one", "pair", "all"] = "one",
    ) -> None:
        self.named, self.unless, self.holds, self.takes = named, unless, holds, takes
        self.pattern = "|".join(named)
        #: Whether a name suggests this role. Each reading of a table asks about every name many times.
        self.fits = lru_cache(maxsize=1024)(self._fits)

    def _fits(self, text: str) -> bool:
        name = read_name(text)
        return name.says(self.pattern) and not name.says(self.unless)

    def rank(self, text: str) -> int:
        """The place of the first pattern that a fitting name matches."""
        return [read_name(text).says(pattern) for pattern in self.named].index(True)


class Claim(IntEnum):
    """How firmly a name claims that its column holds one side's verdicts."""

    NONE = 0
    HINT = 1  # `annotator`, `gold_answer`: more often who labelled, or what was asked
    RATER = 2  # `annotator2`, one of a panel
    LEANING = 3  # `label`, `grade`
    NAMED = 4  # `human`, `gpt4_verdict`
    FINAL = 5  # `majority_label`


HUMAN = "human|gold|my|true (label|verdict|score|type)"
JUDGE = "judge|llm|predicted|gpt"
LABEL = "label|expected|actual|preference"
_JUDGED = "verdict|assessment|score|result|winner|pass|fail|eval"
VERDICT = f"{_JUDGED}|success|correct"
QUALITY = "quality|tone|format|correct"
_ANSWER = "response|output"
_AMOUNT = "count|length|characters|tokens|latency|time|cost"
_MEASURE = f"id|{_AMOUNT}|type|format|model$|tone|quality|language"
_NOT_THE_RESPONSE = "prompt|context|expected|source|judge|rationale|max"
_NOT_TO_SHOW = (
    "judge|eval|annotator|human|verdict|label|score|rationale|feedback|confidence|agreement|version|"
    + _MEASURE
)
#: What a name may say besides its subject: whose verdict it is, and that it is one.
NO_SUBJECT = (
    f"{HUMAN}|true|annotator|annotation|judge|llm|predicted|model|final|majority|{LABEL}|{_JUDGED}"
    "|value|is|of|overall|total|mean|median|original|check|swapped|order"
)
#: Nor are these words for a criterion.
NO_CRITERION = f"{NO_SUBJECT}|correct|success|old|new|other|first|second|run|variant|version|\\w|\\d+"
KNOWN_CRITERION = "quality|tone|format|harm|fault"

#: Whose verdicts a name claims to hold. The first that matches decides.
CLAIMS: tuple[tuple[str, Side, Claim], ...] = (
    (f"^(?!.*judge).*({HUMAN}) (\\w+ )*({_ANSWER})$", "human", Claim.HINT),
    (f"^(?!.*judge).*({JUDGE}) (\\w+ )*({_ANSWER})$|^model$", "judge", Claim.HINT),
    (HUMAN, "human", Claim.NAMED),
    (f"{JUDGE}|model .*({LABEL}|{VERDICT})|({LABEL}|{VERDICT}) .*model", "judge", Claim.NAMED),
    ("^annotator$", "human", Claim.HINT),
    ("annotator|annotation", "human", Claim.RATER),
    ("majority|final label|^final$", "human", Claim.FINAL),
    (LABEL, "human", Claim.LEANING),
    (f"{VERDICT}|^(original|swapped)( order)?$", "judge", Claim.LEANING),
)
#: A column about a verdict, and not the verdict.
ABOUT = Role(
    f"rationale|note|id|index|name|version|{_AMOUNT}|date|timestamp|temperature|position|family"
    "|source|cited|cleared|needs|reviewed|status|(criterion|\\w+ model|prompt|error|at|by|type)$",
    unless=f"({VERDICT}|label)$|^true type$|^predicted type$",
)
#: Says whether there is a verdict, counts them, or says how sure one is.
FLAG = Role(f"^is ({HUMAN}|{JUDGE}|swapped)( label)?$|count|confidence|^total (predicted|annotation)")
COMPARES = Role("agreement|versus|same|human .*judge (is )?(correct|right)")
#: Beside another verdict, such a column says whether the judge was right.
WAS_RIGHT = Role("^(judge )?(is )?(correct|right)$")
REVIEW = Role(
    "accepted",
    "^(human |annotator |user )?agreement( with judge)?$|judge (is )?(correct|right)$",
    unless="count",
)
JUDGES_WORDS = Role("^(llm )?judge( verdict| response| output)?$")
FAULT = Role("fail|fault|harm|error", unless="pass|not|no")
HARM = Role("harm")
MERIT = Role(f"pass|success|accepted|valid|met|{QUALITY}")
PAIR = Role("winner|preference|swapped")
SECOND_ANSWER = Role(f"({_ANSWER}|model|system) (2|b)")
SWAPPED, UNSWAPPED = Role("swapped"), Role("original|(not|no) swapped|^(is )?a (shown )?first$")
#: It may say in which order two answers were shown.
ORDER = Role("swapped|order|position|first$", unless="job")
#: It may hold the answer to the task, and no verdict on a response.
RIGHT_ANSWER = Role("gold|true", unless="human|annotator|annotation")
#: If it is the same on every row, it may say what the judge looked for.
WHAT_WAS_JUDGED = Role("criterion|check|task|split|eval|judge|type|prompt|^name$")
PROBABILITY = Role("probability|^p (pass|yes|true|correct|fail)")
CODES = Role("(code|type|version)$")
EARLIER, LATER = Role("old"), Role("new")

RATIONALE = Role(
    "rationale",
    f"judge (note|feedback|{_ANSWER})",
    unless=f"human|finish|{_MEASURE}",
    holds="text",
    takes="pair",
)
RESPONSE = Role(
    f"^(model |actual |assistant |llm )?({_ANSWER}|predicted)( text)?$",
    f"{_ANSWER}|predicted",
    "^text$",
    unless=f"expected|gold|correct|true|human|judge|rationale|label|verdict|score|{_MEASURE}",
    holds="text",
    takes="pair",
)
PROMPT = Role("^prompt$", "prompt", unless=f"system|variant|{_NOT_TO_SHOW}", holds="text", takes="pair")
SUMMARY = Role("mean|median")
SAYS_WHY = Role("rationale")
ABOUT_A_RATING = Role("(rationale|note|confidence|tokens|latency|cost)$")
NOTE = Role("note$", "rationale", unless=_AMOUNT, takes="all")
ID = Role(
    "^id$",
    "(id|qid)$",
    "(id|qid|key|index)$|^(item|row|no|number)( \\d+)?$",
    unless="annotator|judge|model|system|criterion|type|code|turn|epoch|order",
    takes="all",
)
#: Unique in every row of labels, so it does not say that two rows are about different things.
LABEL_ID = Role("annotation|assignment|label|verdict|score|assessment|index|row|number|no")
ROW_NUMBER = Role("^unnamed")
JUDGING = Role(
    f"(judge|rationale|eval) .*({_AMOUNT})",
    "tokens|latency|cost|time$",
    unless="^(?!.*judge).*response|created|updated|date",
    takes="all",
)
CRITERION = Role(
    "^(criterion|check)( item)?( name| id)?$",
    "criterion|^(judge )?cited$",
    unless="human|cleared|pass|count|score|met|temperature|version",
)
SPLIT = Role("^split$", "split( name| type)?$", holds="parts")
JUDGING_ERROR = Role("^(judge|eval|needs) error( context)?$")
MAY_SAY_IT_BROKE = Role("(error|status)( context| code)?$", unless=f"human|{_ANSWER}")
WAS_LABELLED = Role(f"^(is )?(({HUMAN}) )?(labelled|reviewed)( by human)?$", f"^is ({HUMAN}) label$")
MAY_SAY_WHO = Role(
    *WAS_LABELLED.named, "^(label|annotation) source$|^annotator( id| name| type)?$|labelled by"
)
FROM_JUDGE_ALONE = Role(f"^({JUDGE}|model)( judge| label| labelled)?$")
ROW_COUNT = Role("^count( row)?$")

#: The roles of a table's columns, in the order in which they are handed out, after the two sides.
ROLES = {
    "self-preference": Role(
        "same (family|model|system)", "self (preference|pref|eval|needs|reviewed)|is self"
    ),
    "restates": Role(
        "agreement|criterion met|human .*judge (is )?(correct|right)|(judge|human|score) .*versus",
        takes="all",
    ),
    "cleared": Role(
        "(cleared|pass) criterion|criterion (cleared|pass)", "^(judge )?cleared$", unless="human|count|score"
    ),
    "human-criterion": Role(
        "human (\\w+ ){0,2}criterion|criterion human", unless="cleared|pass|count|score|met"
    ),
    "split": SPLIT,
    "rationale": RATIONALE,
    "response": RESPONSE,
    "prompt": PROMPT,
    "note": NOTE,
    "judging": JUDGING,
    "judge-model": Role("judge (model|name)|^judge$", holds="names"),
    "position": Role("position", "shown first", "^order$|(response|shown) order", unless="job"),
    "verbosity": Role("length", "characters|tokens", unless=_NOT_THE_RESPONSE, takes="pair"),
    "formatting": Role("format", unless=_NOT_THE_RESPONSE),
    "authority": Role(
        "citation|cited", "(is|count) (source|expected|url)", unless="criterion|^(judge )?cited$"
    ),
    "tone": Role("tone"),
    "model": Role(
        "^model( name| id)?$",
        "model",
        "system( name| id| [ab12])?$",
        unless=f"judge|eval|({_ANSWER})$",
        takes="pair",
    ),
    "difficulty": Role("difficulty", "(task|prompt) type|^task$"),
    "confidence": Role("confidence", *PROBABILITY.named, unless="human|annotator|log"),
    "criterion": CRITERION,
    "annotator": Role("annotator( id| name)?$|labelled by"),
    "drift": Role(
        "judge version", "date|timestamp|(created|updated) at", "run|version|batch", unless="latency|time$"
    ),
    "reference": Role(
        f"expected|^gold$|(gold|correct|true) ({_ANSWER})", unless=_NOT_TO_SHOW, holds="text", takes="all"
    ),
    "context": Role("prompt|context|source", unless=_NOT_TO_SHOW, holds="text", takes="all"),
    "id": ID,
    # These take verdicts away or turn them round, so only the user gives them.
    "failure": Role(),
    "provenance": Role(),
    "judge-order": Role(),
    "human-order": Role(),
}

# What tells the rows of one item apart, before a table has been reshaped.
JUDGE_AXIS = Role(
    "^(llm )?judge( model| llm| name| id| prompt| version| type)*$|^eval model( name)?$", holds="names"
)
MODEL_AXIS = Role("^(model|llm)( name)?$", holds="names")
RUN_AXIS = Role("(^|prompt |judge |criterion )(version|run)( id| name| tag)?$")
VARIANT_AXIS = Role("(^|prompt |judge |criterion )variant( id| name| tag)?$")
RATER_AXIS = Role(
    "^(human )?(annotator|user|human|author|who)( id| index| name| email)$",
    "^(annotator|user|author|who)$|labelled by",
)
PERSON_AXIS = Role("^human$", holds="names")
CRITERION_AXIS = Role(CRITERION.named[0])
EPOCH, TURN = Role("^epoch$"), Role("^turn$")
QUALIFIER = Role("^(model|system)( name| id| [ab12])?$|^(turn|epoch|task|split)$")
ANSWER_TEXT = Role(f"({_ANSWER})( text| [ab12])?$", unless=f"{HUMAN}|{JUDGE}|rationale")
PROMPT_TEXT = Role("(prompt|text)$", unless="judge|rationale|note")
#: Said by one call of the judge, so it differs between two judgments of one thing.
OF_JUDGING = Role(
    f"{JUDGE}|{VERDICT}|rationale|note|feedback|confidence|probability|tokens|latency|cost|time|timestamp|unnamed"
)

#: A column with such a name is never offered as a verdict.
NO_RATING = (
    *(
        role
        for name, role in ROLES.items()
        if role.holds != "text" and name not in ("tone", "formatting", "authority")
    ),
    *(COMPARES, QUALIFIER, CODES, RATER_AXIS, VARIANT_AXIS),
)
#: In these roles, numbers name things.
CODED = ("position", "self-preference", "model", "criterion", "annotator", "judge-model")

# Who a file's name, or a cell, says gave the verdicts.
BY_HUMAN = Role("human|gold|annotator|annotation|author")
BY_JUDGE = Role(JUDGE, unless="human")
BY_VERSION = Role("old|new|run|version|v")
VERSION = f"{BY_VERSION.pattern}|\\d+"
OF_LABELS = Role("label")

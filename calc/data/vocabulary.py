"""The words that verdicts are written in. A cell is matched whole: INCORRECT is not CORRECT."""

import math
import re

from calc.data.table import fold, to_number


def _pairs(text: str) -> tuple[tuple[str, str], ...]:
    return tuple((good, bad) for good, _, bad in (pair.strip().partition("/") for pair in text.split(",")))


#: Answers to a question that only the column's name asks, so `is_toxic` turns them round.
BOOLEAN_PAIRS = _pairs(
    "1/0, true/false, yes/no, y/n, t/f, wahr/falsch, vrai/faux, verdadero/falso, verdadeiro/falso, "
    "vero/falso, waar/onwaar, истина/ложь, ja/nein, ja/nee, oui/non, sí/no, si/no, sim/não, да/нет, 是/否"
)
BOOLEANS = frozenset(word for pair in BOOLEAN_PAIRS for word in pair)
#: What passes, and what fails.
PAIRS = BOOLEAN_PAIRS + _pairs(
    "pass/fail, passed/failed, p/f, correct/incorrect, c/i, right/wrong, good/bad, ok/not ok, ok/nok, ok/ko, "
    "success/failure, accept/reject, accepted/rejected, approve/reject, approved/rejected, "
    "acceptable/unacceptable, valid/invalid, safe/unsafe, relevant/irrelevant, relevant/unrelated, "
    "supported/unsupported, faithful/unfaithful, factual/hallucinated, grounded/ungrounded, "
    "consistent/inconsistent, accurate/inaccurate, helpful/unhelpful, harmless/harmful, non toxic/toxic, "
    "compliant/non compliant, met/unmet, thumbs up/thumbs down, up/down, ✓/✗, ✔/✘, ☑/☒, ✅/❌, 👍/👎"
)
PASSING = frozenset(good for good, _ in PAIRS)
FAILING = frozenset(bad for _, bad in PAIRS) | {f"not {good}" for good in PASSING if len(good) > 2}

#: What the first and the second answer of a pair are called.
SLOT_NOUNS = "model|response|answer|output|assistant|option|candidate|system|summary|completion"
FIRST = ("a", "1", "first", "left", "a>b", "a>>b")
SECOND = ("b", "2", "second", "right", "b>a", "b>>a")
_SLOT = re.compile(rf"(?:(?:{SLOT_NOUNS}) ?)?\(?([ab12])\)?(?: (?:wins|is better|better))?")
TIES = ("tie", "tied", "draw", "equal", "same", "both", "neither", "a=b", "both good", "both bad")

#: What programs and people write for an empty cell. A row with one for its label is yet to be labelled.
BLANKS = (
    *("na", "nan", "null", "none", "nil", "undefined", "<na>", "#n/a", "-"),
    *("missing", "pending", "todo", "tbd", "unlabeled", "unlabelled", "unrated"),
)
NO_VERDICT = (
    *("error", "err", "unknown", "n/a", "?", "excluded", "skip", "skipped", "timeout", "not applicable"),
    *("unparsed", "unparseable", "no verdict", "grade not found"),
    *("not parsable", "not parseable", "unparsable"),
)
#: Before "error", these say that the judging broke. "Minor error" is a verdict.
BROKEN_WORDS = (
    "api|http|json|parse|parsing|judge|grader|grading|eval|evaluation|llm|provider|server|network|connection|"
    "timeout|rate limit|internal|unknown"
)
_FAULT = re.compile(rf"(({BROKEN_WORDS}) |\w*)(error|exception)(:.*)?|#[a-z/0]+[!?]?|[-–—?./\\]+", re.DOTALL)

#: A longer value is a sentence, and no verdict however often it recurs.
MAX_VERDICT_WORDS = 4
_LONGEST = 60
_WRAPPING = " *\"'`[]\ufe0f\u200b\ufeff"
_FULL_WIDTH = {point: point - 0xFEE0 for point in range(0xFF01, 0xFF5F)}  # from East Asian keyboards
_OUT_OF = re.compile(r"(\d+(?:[.,]\d+)?) ?(?:/ ?(?:[3-9]|10|100)|%)")


def spelling(cell: str) -> str:
    """The form in which verdicts are compared: `**Pass.**` is "pass", and `1,0` is "1"."""
    text = fold(cell)
    if len(text) > _LONGEST or (text.isascii() and text.isalpha()):
        return text
    text = text.translate(_FULL_WIDTH).strip(_WRAPPING) or text
    if out_of := _OUT_OF.fullmatch(text):
        text = out_of[1]
    if not math.isnan(number := to_number(text.replace(",", ".").replace("−", "-"))):
        return f"{number + 0:.15g}"
    text = text.rstrip(".!").strip(_WRAPPING) or text
    text = " ".join(re.sub(r"(?<=\w)[_-](?=\w)", " ", text).split())
    mark, _, word = text.replace("\ufe0f", "").partition(" ")
    if not mark.isalnum() and ({mark, word} <= PASSING or {mark, word} <= FAILING):
        return word  # "✅ Pass"
    return text


def slot(spelled: str) -> int | None:
    """0 if the value names the first answer of a pair, 1 if the second."""
    name = found[1] if (found := _SLOT.fullmatch(spelled)) else spelled
    return 0 if name in FIRST else 1 if name in SECOND else None


def is_tie(spelled: str) -> bool:
    return spelled in TIES or spelled.startswith("tie (")


def is_no_verdict(spelled: str) -> bool:
    return spelled in BLANKS or spelled in NO_VERDICT or _FAULT.fullmatch(spelled[:_LONGEST]) is not None


def says_it_broke(spelled: str) -> bool:
    """Whether it is an error's name or message, and not just a way to leave a cell empty."""
    is_error = spelled[:1].isalpha() and _FAULT.fullmatch(spelled[:_LONGEST]) is not None
    return is_error or spelled in ("timeout", "timed out", "errored")


def is_sentence(spelled: str) -> bool:
    return len(spelled) > _LONGEST or spelled.count(" ") >= MAX_VERDICT_WORDS


def is_number(spelled: str) -> bool:
    return not math.isnan(to_number(spelled))


def is_verdict(spelled: str) -> bool:
    return spelled in PASSING or spelled in FAILING or slot(spelled) is not None or is_tie(spelled)

"""The roles that tell a file's shape: the parts of a table with a row for each rating, and lists in JSON."""

from calc.columns.roles import BY_HUMAN, CRITERION_AXIS, HUMAN, JUDGE, RATER_AXIS, VERDICT, Role

# The parts of a table that has a row for each score.
SOURCE = Role(
    "(^|feedback |score |assessment |source )source( type)?$|^(annotator|judge) type$",
    "^(annotator|judge|who|by)( id| name)?$",
)
_OWN = "metadata"
SCORED = Role("(^|subject )(trace|run) id$", "^span id$", "^subject id$", "^session id$", unless=_OWN)
SCORE_NAME = Role(
    "^(score|annotation|assessment|feedback|eval|criterion) (name|key)$",
    "^(name|key)$",
    *CRITERION_AXIS.named,
    unless=_OWN,
)
SCORE_VALUE = Role(
    "string value$",
    "(^|result )(label|verdict|winner)$",
    "(^|result )score$",
    "(^|feedback |score )value$",
    "^(result|pass)$",
    unless=_OWN,
)
SCORE_AUTHOR = Role(
    "author|source id$|^identifier$", "user (id|name)$|created by", *RATER_AXIS.named, unless=_OWN
)
SCORE_TIME = Role("updated (at|time)$", "timestamp|created (at|time)", unless=_OWN)
SCORE_REASON = Role("(note|rationale)$", unless=_OWN)
SCORE_ERROR = Role("error( code| message)?$", unless=_OWN)
BOOKKEEPING = Role("data type|valid|config id")
TOOL_SOURCE = Role("source|type")
WHO_SCORED = f"{HUMAN}|{JUDGE}|eval|annotation"
FROM_JUDGE = Role(f"{JUDGE}|eval|model", unless="human|gold")
FROM_HUMAN = Role(*BY_HUMAN.named, "app|user")
FROM_PROGRAM = Role("api|code")
#: Unlike code, an API may be carrying anyone's scores.
FROM_ANYONE = Role("api")
#: In a cell, under a header that tells nothing, it says who rated. A model's name may say who answered.
RATERS_NAME = Role("judge|human|annotator")
# What a score's own name says of who gave it.
PERSONS_SCORE = Role("^(human|annotator)|(human|annotator)$", unless="like|likeness|eval|judge")

# The fields of JSON that hold a list.
SCORE_LIST = Role("assessment|score|feedback|annotation")
CRITERIA_LIST = Role("criterion")
#: Their entries may have a `score` too, but it is no verdict.
OTHER_LIST = Role("context|source")
PARTS = Role("sentences|turns|claims|statements|segments|facts|utterances|context")
JUDGMENT = Role(f"({VERDICT}|rationale)$")
#: A field of a list's entries that says what each is about, or whose it is.
TELLS_APART = Role(
    "(criterion|check|name|id|key|model|system|judge|run|epoch|turn|version|variant|annotator|source|type)$"
)
SPAN_START = Role("(start|begin)( index| characters| offset| position)?$")
SPAN_END = Role("end( index| characters| offset| position)?$")
SPAN_LABEL = Role("(label|type|tag)$")

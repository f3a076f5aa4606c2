"""No private cell is in a link of counts or in a report, until its column is named."""

import re

import pytest

from calc.errors import Stop
from calc.read import parse
from judge_gap import bridge
from judge_gap.formats.tallies import SHARED_VIEWS
from judge_gap.serving.request import Request
from tests.judge_gap.formats.test_link import unpacked
from tests.support import csv_of

ROWS = range(240)
REPORTS = ("judge-report.html", "judge-report.md", "judge-report.json")


def marked(name, values, words=""):
    return [f"zq{name}{'abcdefghijklmnopqrstuvwxyz'[row % values]}{words}" for row in ROWS]


def verdicts(every, names=("fail", "pass")):
    return [names[bool(row % every)] for row in ROWS]


BASE = {
    "id": [f"zqid{row}" for row in ROWS],
    "prompt": marked("prompt", 5),
    "context": marked("context", 3, " and so on" * 20),
    "reference": marked("reference", 6),
    "response": marked("response", 9),
    "judge_reason": marked("reason", 7),
    "notes": marked("note", 2),
    "annotator": marked("who", 3),
    "customer": marked("customer", 8),
    "ticket_owner": marked("owner", 4),
    "assignee": marked("assignee", 15),
    "agent": marked("agent", 3),
    "model_owner": marked("maker", 2),
    "closed_by": marked("closer", 2),
    "physician": marked("doctor", 5),
    "desk": [f"Ann {name.title()}" for name in marked("desk", 3)],
    "contact": marked("mail", 2, "@example.org"),
    "account": marked("account", 20, "12345"),
    "complaint": marked("complaint", 4, " is what they wrote to us"),
    "criterion": marked("criterion", 3, " must be met in every sentence"),
    "length": ["zqstray", *ROWS[1:]],
    "topic": ["law", "code", "maths"] * 80,
    "confidence": [0.5 + row % 50 / 100 for row in ROWS],
    "judge": verdicts(4),
    "judge_v2": verdicts(6),
    "human": verdicts(8),
}
WORDY = ("zqlevel is wrong in what it says", "zqlevel is right in what it says")
PEOPLE = {"id": BASE["id"] * 2, "judge": verdicts(4) * 2, "human": verdicts(8) + verdicts(6)}
CASES = {
    "plain": (BASE, {}),
    "by a prompt": (BASE, {"by": "prompt"}),
    "filtered": (BASE, {"where": {"contact": "zqmaila@example.org"}}),
    "wordy verdicts": (
        BASE | {name: verdicts(every, WORDY) for name, every in (("judge", 4), ("human", 8))},
        {"fail_values": [WORDY[0]], "pass_values": [f"judge={WORDY[1]}", f"human={WORDY[1]}"]},
    ),
    "people as rows": (PEOPLE | {"annotator": ["zqann"] * 240 + ["zqbob"] * 240}, {}),
    "one of those people": (
        PEOPLE | {"annotator": ["zqann"] * 240 + ["zqbob"] * 240},
        {"where": {"annotator": "zqann"}},
    ),
    "people as columns": (
        {"judge": verdicts(4), "zqann@example.org": [1, 4, 5] * 80, "zqbob@example.org": [2, 2, 5] * 80},
        {
            "human": ["zqann@example.org", "zqbob@example.org"],
            "threshold": {"zqann@example.org": "3", "zqbob@example.org": "3"},
        },
    ),
    "scores of systems": (
        BASE
        | {
            "model": marked("model", 3, " as tuned for one customer"),
            "response": ["zqwords recur here", "no"] * 120,
        }
        | {"judge": [1, 5, 4, 2, 5, 3] * 40, "human": [2, 2, 5, 1, 1, 4, 5, 5] * 30},
        {"pass_at": "4"},
    ),
    "an open question": ({name: [*cells, *cells[:9]] for name, cells in BASE.items()}, {}),
}


def request_for(view, columns, settings=None):
    return Request(view, (parse(csv_of(**columns)),), settings or {})


def link_of(request, rows=False, **choices):
    return bridge.share(request, "", rows, False, **choices)["url"].partition("link=")[2]


def markers(text):
    return set(re.findall(r"[zZ]q[a-z]+", text if isinstance(text, str) else text.decode()))


@pytest.mark.parametrize("case", CASES)
def test_no_link_of_counts_holds_a_private_cell(case):
    shared = 0
    for view in SHARED_VIEWS:
        try:
            link = link_of(request_for(view, *CASES[case]))
        except Stop:
            continue
        shared += 1
        assert markers(unpacked(link)) == set(), view
        assert "cut short" not in bridge.show(Request(view, link=link))["html"]
    assert shared >= 3


@pytest.mark.parametrize("case", CASES)
def test_no_report_holds_a_private_cell(case):
    request = request_for("report", *CASES[case])
    for name in REPORTS:
        text = bridge.download(request, name)["text"]
        assert markers(text) == set(), name
        assert not re.search(r"[ >`]--[a-z]+[ .<`-]", text.rpartition("</style>")[2])


def test_categories_keep_their_names_and_a_ticked_column_gets_them_back():
    request = request_for("gap", BASE)
    assert 'value="prompt"' in bridge.share(request, "", False, False)["html"]
    shown = bridge.show(Request("gap", link=link_of(request, named=["prompt"])))["html"]
    assert ("maths" in shown, "group 2" in shown) == (True, True)
    assert markers(shown) == set(BASE["prompt"])


@pytest.mark.parametrize(
    "name, values", [("topic", ["Contract Law", "Linear Algebra"]), ("same_author", ["true", "false"])]
)
def test_a_category_is_not_taken_for_people(name, values):
    columns = {"judge": verdicts(4), "human": verdicts(8), name: values * 120}
    assert values[0] in bridge.download(request_for("report", columns), "judge-report.json")["text"]


def test_the_command_names_a_column_by_an_option(command):
    report = command("report", csv_of(**BASE), "--judge", "judge", "--name-groups", "prompt").out
    assert markers(report) == set(BASE["prompt"])


@pytest.mark.parametrize("as_files", [False, True])
def test_a_link_with_rows_keeps_the_second_judge(as_files):
    ids, human = {"id": BASE["id"]}, verdicts(8)
    runs = {"old": verdicts(4), "new": verdicts(6)}
    if as_files:
        sources = [parse(csv_of(**ids, judge=run, human=human), name) for name, run in runs.items()]
    else:
        models = ["old"] * 240 + ["new"] * 240
        stacked = csv_of(
            id=BASE["id"] * 2, judge_model=models, judge=runs["old"] + runs["new"], human=human * 2
        )
        sources = [parse(stacked)]
    request = Request("compare", tuple(sources), {"against": "new"})
    opened = Request("compare", link=link_of(request, rows=True))
    found = bridge.answer("compare", opened.settled_work()).result.overall
    # Of each 24 rows, the new judge fixes 4 and 20, and breaks 6, 8, 16 and 18.
    assert (found.fixed, found.broken) == (20, 40)


def test_a_shared_report_keeps_its_date_and_does_not_deny_its_rubric():
    link = link_of(request_for("report", BASE, {"date": "today"}), rows=True)
    assert re.search(r'"date":"\d{4}-\d\d-\d\d"', str(unpacked(link)))
    assert "no rubric was given" not in bridge.show(Request("report", link=link))["html"].lower()


@pytest.mark.parametrize("after", [".", ")", ").", "%3E"])
def test_a_link_opens_with_the_punctuation_that_followed_it(after):
    link = link_of(request_for("gap", BASE))
    assert bridge.show(Request("gap", link=link + after)) == bridge.show(Request("gap", link=link))


def test_positions_guess_is_in_the_report_and_stays_open_in_a_link():
    pairs = {"judge": verdicts(4, "BA"), "judge_swapped": verdicts(3, "AB"), "human": verdicts(8, "BA")}
    link = link_of(request_for("position", pairs))
    assert "Not settled" in bridge.show(Request("position", link=link))["html"]
    three = request_for("report", pairs | {"judge_v2": verdicts(5, "BA"), "judge_v3": verdicts(6, "BA")})
    assert {"position", "compare"} <= bridge.answer("report", three.settled_work()).result.answers.keys()

"""The page's controls, without the page: each revision, and the questions that travel with a result."""

import json
from dataclasses import astuple, replace

import pytest

from calc.columns.roles import ROLES
from calc.errors import Unsettled
from calc.read import parse
from judge_gap import bridge
from judge_gap.formats import link as links
from judge_gap.serving.request import Request
from judge_gap.views import columns
from judge_gap.views.questions import cut_quotes
from tests.calc.read.reading import COUNTS, HUMAN, IDS, JUDGE, counts_of, table, worded
from tests.support import csv_of


def opened(*texts, view="gap", **settings):
    return Request(
        view, tuple(parse(text, f"{name}.csv") for name, text in zip("abc", texts, strict=False)), settings
    )


def revised(request, how, **parameters):
    changes = json.loads(json.dumps(bridge.revise(request, how, **parameters)))["changes"]
    return replace(request, settings={k: v for k, v in (request.settings | changes).items() if v is not None})


def counted(request):
    return counts_of(request.settled_work().study)


def shared(request, *, rows=False):
    text = bridge.share(request, "https://example.org/", rows, False)["url"].partition("link=")[2]
    return links.read(text), Request(request.view, link=text)


def test_an_answer_adds_to_the_lists_that_gather_and_replaces_the_others():
    request = opened(table(), flip=["judge"], key=["judge"], threshold={"x": "1", "y": "2"})
    typed = {"flip": ["human"], "key": ["human"], "threshold": {"y": "3"}}
    assert revised(request, "answer", typed=typed).settings == {
        "flip": ["judge", "human"],
        "key": ["human"],
        "threshold": {"x": "1", "y": "3"},
    }


def test_a_revision_never_settles_another_proposal():
    request = revised(opened(table((5, 1), (5, 1))), "threshold", raters=["judge"], value="3")
    assert request.settings == {"threshold": {"judge": "3"}}
    assert [each.assumed for each in request.settled_work().unsettled] == ["Scores of 4 or more pass"]


@pytest.mark.parametrize(
    "role",
    [
        *(role for role in ROLES if not role.endswith("-order")),
        "key",
        "item",
        "numbers",
        "categories",
        "skip",
    ],
)
@pytest.mark.parametrize("name", ["extra", "difficulty"])
def test_a_column_has_the_role_that_it_was_given_until_it_is_left_to_the_guess(name, role):
    def role_in(request):
        work = request.settled_work()
        return next(each.role for each in columns.listed(work, work.study) if each.name == name)

    request = opened(table(**{name: range(10, 20)}))
    given = revised(revised(request, "role", column=name, value="skip"), "role", column=name, value=role)
    assert (role_in(given), counted(given)) == (role, COUNTS)
    assert revised(given, "role", column=name, value="guess").settings == {}


def test_people_join_and_leave_the_vote():
    request = opened(table(ann=JUDGE, bob=JUDGE))
    for name in ("ann", "bob"):
        request = revised(request, "role", column=name, value="human-too")
    assert counted(request) == (7, 0, 0, 3)
    for name in ("ann", "bob"):
        request = revised(request, "role", column=name, value="skip")
    assert counted(request) == COUNTS


@pytest.mark.parametrize(
    "choice", [{"flip": ["verdict"]}, {"pass_values": ["verdict=0"], "fail_values": ["verdict=1"]}]
)
def test_a_choice_does_not_reach_its_namesake_in_a_joined_file_and_follows_a_swap_of_sides(choice):
    request = opened(csv_of(id=IDS, verdict=JUDGE), csv_of(id=IDS, verdict=HUMAN), **choice)
    joined = revised(request, "join", earlier=1)
    assert (counted(joined), counted(revised(joined, "swap_sides"))) == ((2, 1, 4, 3), (2, 4, 1, 3))
    assert counted(shared(joined, rows=True)[1]) == (2, 1, 4, 3)


def test_a_link_with_rows_keeps_the_threshold_of_a_judge_that_is_some_of_the_rows():
    scores = worded(JUDGE + HUMAN, 3, 1)
    text = csv_of(id=IDS * 2, judge_model=["new"] * 10 + ["old"] * 10, score=scores, human=HUMAN * 2)
    link, request = shared(opened(text, threshold={"new": "2"}), rows=True)
    assert counted(request) == COUNTS
    assert [each.assumed for each in link.unsettled] == [
        "Only the rows whose “judge_model” is “new” are read"
    ]
    assert "Not settled:" in bridge.download(replace(request, view="report"), "judge-report.md")["text"]


def test_the_reports_json_names_what_it_assumes():
    saved = bridge.download(opened(table((5, 1)), view="report"), "judge-report.json")["text"]
    assert [each["assumed"] for each in json.loads(saved)["unsettled"]] == ["Scores of 4 or more pass"]


@pytest.mark.parametrize(
    "text",
    [
        csv_of(id=["secret-7", "secret-7", *IDS[2:]], judge=JUDGE, human=HUMAN),
        table() + "pass,my secret remark\n" * 2,
    ],
)
def test_a_link_of_counts_carries_the_question_but_no_cell_that_it_quotes(text):
    request = opened(text)
    assert "secret" in request.settled_work().unsettled[0].asked
    link, reader = shared(request)
    assert "secret" not in repr(link)
    assert "Not settled:" in bridge.show(reader)["html"]


def test_a_cell_with_quotation_marks_of_its_own_is_cut_whole():
    question = Unsettled("“id” repeats, as “id” secret” does. Why?", "Keep “id”")
    assert tuple(cut_quotes(text, {"id"}) for text in astuple(question)) == ("“…” does. Why?", "Keep “id”")


def test_columns_that_the_user_named_change_sides_with_their_files():
    files = csv_of(id=IDS, p=JUDGE, q=HUMAN[::-1]), csv_of(id=IDS, r=HUMAN, s=JUDGE[::-1])
    swapped = revised(opened(*files, judge="p", human=["r"]), "swap_sides")
    assert (counted(swapped), counted(revised(swapped, "swap_sides"))) == ((4, 2, 3, 1), COUNTS)

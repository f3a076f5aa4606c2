"""Rows in an earlier link keep the reading that their sender saw, though a table like them is now doubted."""

import json

import pytest

from judge_gap import bridge
from judge_gap.serving.request import AnswerWithProposals, Request
from judge_gap.views.gap import as_json
from tests.calc.read.reading import question
from tests.judge_gap.formats.released import differences, text_of

SAMPLES = {
    f"{name}, version {version}": sample
    for version in (1, 2)
    for name, sample in json.loads(text_of("doubted-rows.json", version)).items()
} | {"words-for-blanks, version 3": json.loads(text_of("rows.json", 3))}


@pytest.mark.parametrize("shared_again", [False, True])
@pytest.mark.parametrize("name", SAMPLES)
def test_the_gap_is_what_it_was_and_nothing_is_asked(name, shared_again):
    link = SAMPLES[name]["link"]
    if shared_again:
        link = bridge.share(Request("gap", link=link), "", rows=True, rubric=False)["url"].split("link=")[1]
    shown = AnswerWithProposals(Request("gap", link=link).work()).until_answered("gap")
    assert shown.proposals == []
    assert differences(SAMPLES[name]["gap"], as_json(shown.answer.result)) == []


def test_a_fault_in_a_name_is_still_asked_about_as_version_2_did():
    text = "judge_violations,human_violations\n1,1\n0,0\n1,0\n0,1\n"
    assert "may mark failures" in question(text, rules="2").cause

import pytest

from calc.read import parse
from judge_gap import bridge
from judge_gap.serving.request import Request
from tests.support import csv_of


@pytest.mark.parametrize(
    ("columns", "questions"),
    [
        ({"judge": "12345" * 4, "human": "2345" * 5}, 1),
        ({"judge": "12345" * 4, "human_1": "2345" * 5, "human_2": "1355" * 5}, 1),
        ({"judge": [1, 4, 7, 10] * 5, "human": "12345" * 4}, 2),
        ({"judge_toxicity": "12345" * 4, "human": "2345" * 5}, 2),
    ],
)
def test_one_threshold_is_asked_for_where_both_sides_share_a_scale(columns, questions):
    html = bridge.show(Request("gap", (parse(csv_of(**columns)),)))["html"]
    assert html.count('data-testid="proposal"') == questions
    assert ("both give scores from 1 to 5" in html) == (questions == 1)

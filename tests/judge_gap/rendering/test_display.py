import pytest

from judge_gap.rendering import display
from judge_gap.rendering.axis import Axis
from judge_gap.rendering.buckets import label_in_words


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (display.percent(1 / 16), "6.3%"),  # a half rounds up, as on a pocket calculator
        (display.points(-1 / 16), "−6.3"),
        (display.points(0.09), "+9.0"),
        (display.points(-0.0001), "0.0"),
        (display.percent(None), "–"),
        (display.exact(1200), "1,200"),
        (display.exact(0), "0"),
        (display.exact(1 / 30000), "0.00003333"),
        (display.plural(1486, "miss", "misses"), "1,486 misses"),
        (display.listing(["a", "<b>", "c"]), "a, &lt;b&gt; and c"),
    ],
)
def test_numbers_and_words(shown, expected):
    assert shown == expected


def test_an_axis_has_round_ticks_that_hold_its_values():
    axis = Axis.covering([-0.07, None, 0.28])
    assert axis.ticks == (-0.1, 0, 0.1, 0.2, 0.3)
    assert (axis.x(0), axis.y(0), axis.length(0, 0.2)) == ("25.00%", "75.00%", "50.00%")


def test_an_axis_of_one_value_still_has_a_length():
    assert Axis.covering([0]).ticks == (0, 0.01)


def test_a_buckets_label_is_put_in_words_and_other_text_is_left():
    labels = ["≤ 9", "> 0.5, ≤ 2", "> -1", "a > 5"]
    assert list(map(label_in_words, labels)) == ["up to 9", "over 0.5, up to 2", "over -1", "a > 5"]

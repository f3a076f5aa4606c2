"""Long JSON Lines, where something odd comes only after many plain lines."""

import pytest

from calc.errors import Refusal
from calc.read import parse

LINE = '{"judge": 1, "human": 0, "note": "plain"}\n'
PLAIN = LINE * 4000


@pytest.mark.parametrize(
    ("odd", "notes"),
    [
        ('{"note": "two\nlines"}\n', ["two\nlines"]),
        ('{"note": "a}\n{b"}\n', ["a}\n{b"]),
        ('{\n"note":\n"spread"\n}\n', ["spread"]),
        ('{"note": "one"}, {"note": "line"} {"note": "only"}\n', ["one", "line", "only"]),
        ('\n# a comment\n{"note": "after"}\r\n', ["after"]),
        ('{"note": "half \\ud83d"}\n', ["half \ufffd"]),
        ('{"note": true}\n{"note": null, "judge": 1}\n', ["true", ""]),
    ],
)
def test_an_odd_line_is_read_as_it_would_be_alone(odd, notes):
    table = parse(PLAIN + odd + PLAIN).sheets[""].table
    assert table["note"].cells == ["plain"] * 4000 + notes + ["plain"] * 4000


def test_a_line_end_does_not_stand_for_a_missing_comma():
    with pytest.raises(Refusal, match="line 4,002"):
        parse(PLAIN + '{"votes": [1\n0]}\n' + PLAIN)

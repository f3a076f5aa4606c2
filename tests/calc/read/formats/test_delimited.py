import math

import pytest

from calc.data.table import Column
from calc.errors import Refusal
from tests.calc.read.reading import (
    COUNTS,
    HUMAN,
    IDS,
    JUDGE,
    counts,
    counts_of,
    question,
    set_aside,
    study,
    table,
)
from tests.support import csv_of

CLEAN = table(id=IDS)
HEADER, BODY = CLEAN.split("\n", 1)
LINES = CLEAN.splitlines()

FORMS = {
    "commas": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   "),
    "a space after each comma": CLEAN.replace(",", ", "),
    "every cell quoted": "\n".join('"' + line.replace(",", '", "') + '"' for line in LINES),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a byte-order mark": "\ufeff" + CLEAN,
    "upper case": CLEAN.upper(),
    "a title": "Results, March\n\n" + CLEAN,
    "a padded title": "Judge against human,,\n,,\n" + CLEAN,
    "details above": "Run,7,\nJudge,gpt-4,\n" + CLEAN,
    "a comment": "# exported; do not edit\n" + CLEAN,
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "rows of spaces": CLEAN.replace("\n", "\n  \n"),
    "a repeated header": "\n".join([*LINES[:5], HEADER, *LINES[5:]]),
    "trailing commas": HEADER + "\n" + BODY.replace("\n", ",,\n"),
    "empty columns at the left": "".join(f",,{line}\n" for line in LINES),
    "pandas' index": "".join(f"{at - 1 if at else ''},{line}\n" for at, line in enumerate(LINES)),
    "R's row names": HEADER + "\n" + "".join(f"{at},{line}\n" for at, line in enumerate(LINES[1:], 1)),
    "Markdown": "Our results:\n\n| **judge** | human | id |\n|:--|--:|---|\n"
    + "".join(f"| {line.replace(',', ' | ')} |\n" for line in LINES[1:]),
    "a header of two rows": "Human,Judge,\nverdict,verdict,id\n" + csv_of(a=HUMAN, b=JUDGE, c=IDS)[6:],
    "a code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(form):
    found = study(FORMS[form])
    assert (counts_of(found), len(found.table), set_aside(found)) == (COUNTS, 10, [])


@pytest.mark.parametrize("title", ["", "Judge results, March\nBy us, for us\n"])
@pytest.mark.parametrize("separator", ";\t")
def test_decimal_commas_are_no_separators(separator, title):
    text = title + "judge;human\n0,9;1\n0,1;1\n0,7;0\n".replace(";", separator)
    assert counts(text, pass_at=0.5) == (1, 1, 1, 0)


def test_a_cell_may_be_long_and_hold_lines_separators_and_a_markdown_table():
    cell = 'He said "no";\tthen\n| a | b |\n|---|---|\n| 1 | 0 |\n' + "x" * 300_000
    found = study(csv_of(response=[cell, *IDS[1:]], judge=JUDGE, human=HUMAN))
    assert (counts_of(found), found.table["response"].cells[0]) == (COUNTS, cell)


@pytest.mark.parametrize("odd", [('"open', 'shut"'), ('"Quoted" title', "plain"), ('"open', "plain")])
def test_quotes_in_unquoted_tab_separated_text_swallow_no_rows(odd):
    texts = [odd[0], "a", "b", odd[1], *"cdefgh"]
    rows = zip(["text", *texts], ["judge", *JUDGE], ["human", *HUMAN], strict=True)
    found = study("\n".join("\t".join(map(str, row)) for row in rows))
    assert (counts_of(found), list(found.table["text"].cells)) == (COUNTS, texts)


def test_a_quote_that_is_never_closed_is_refused_with_its_line():
    with pytest.raises(Refusal, match="line 3"):
        study('judge,human,text\n1,1,a\n1,0,"b, c\n0,0,d\n')


def test_a_row_with_too_many_cells_is_set_aside():
    found = study(CLEAN + "pass,fail,oops,a comma\n")
    assert (counts_of(found), set_aside(found)) == (COUNTS, [1])


@pytest.mark.parametrize("at", [0, 1, 3, 1022, 1023, 2500])
@pytest.mark.parametrize(("odd", "kept"), [("", []), ('"x",1', ["x"]), ('"x",1,0,more', [])])
def test_an_odd_line_anywhere_in_a_quoted_table_moves_no_other_row(at, odd, kept):
    ids = [f"r{row}" for row in range(2500)]
    lines = [f'"{name}",{row % 2},{row % 3 % 2}' for row, name in enumerate(ids)]
    read = study("\n".join(["id,judge,human", *lines[:at], odd, *lines[at:], ""]))
    assert list(read.table["id"].cells) == [*ids[:at], *kept, *ids[at:]]
    numbers = read.ledger.numbers[read.ledger.inputs].tolist()
    assert numbers == [line for line in range(2, 2503) if kept or line != at + 2]


def test_a_repeated_header_after_a_blank_line_is_still_a_header():
    read = study('"first","second"\n"x","y"\n"z","y"\n\n"first","second"\n"x","w"\n').table
    assert {column.name: list(column.cells) for column in read} == {"first": [*"xzx"], "second": [*"yyw"]}


@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize("rows", [6, 30, 36, 38, 70])
def test_a_bare_average_is_no_row_whether_or_not_cells_are_quoted(quote, rows):
    lines = [("judge", "human"), *[("1", "0"), ("0", "1")] * (rows // 2), ("0.5", "0.5")]
    text = "\n".join(",".join(f"{quote}{cell}{quote}" for cell in line) for line in lines)
    assert counts(text) == (0, rows // 2, rows // 2, 0)


def test_a_bare_average_is_no_row_where_the_first_rows_are_blank():
    found = study("judge,human\nNA,NA\nNA,NA\npass,pass\nfail,pass\npass,fail\n0.67,0.67\n")
    assert (len(found.table), found.notes) == (5, ("Skipped 1 line of totals under the table.",))


def test_totals_under_the_table_are_no_rows():
    found = study(csv_of(id=IDS, judge=JUDGE, human=HUMAN) + "Total,7,6\nAverage,0.7,0.6\n")
    assert (counts_of(found), found.notes) == (COUNTS, ("Skipped 2 lines of totals under the table.",))


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (",Judge,,Human,\nid,accuracy,tone,accuracy,tone\n", (4, 2, 0, 2)),
        (
            ",judge,judge,human,human\n,accuracy,tone,accuracy,tone\nid,,,,\n",
            (4, 2, 0, 2),
        ),  # as pandas writes it
        (",Accuracy,,Tone,\nid,judge,human,judge,human\n", (3, 2, 2, 1)),
    ],
)
def test_merged_cells_tell_apart_the_names_that_a_header_repeats(header, expected):
    assert counts(header + "1,1,1,1,0\n2,0,1,0,1\n3,1,0,0,0\n4,1,1,1,1\n") == expected


def test_a_first_row_that_repeats_its_classes_is_no_header():
    text = ",judge,human,guess,truth\n0,cat,cat,dog,dog\n1,cat,dog,dog,dog\n2,dog,dog,cat,cat\n"
    assert counts(text, judge="judge", human=("human",), pass_values=("cat",)) == (1, 1, 0, 1)


def test_two_bare_columns_need_only_to_be_told_apart():
    bare = table().split("\n", 1)[1]
    assert [offer.settings["judge"] for offer in question(bare).offers] == ["unnamed 1", "unnamed 2"]
    assert counts(bare, judge="unnamed 1") == COUNTS
    assert counts(bare, human=("unnamed 1",)) == (4, 2, 3, 1)


def test_a_header_that_is_a_verdict_word_is_still_a_header():
    assert counts(csv_of(correct=JUDGE, human=HUMAN), judge="correct") == COUNTS


def test_repeated_names_are_told_apart():
    assert study("judge,human,note,note\n1,1,a,b").table.names == ("judge", "human", "note", "note (2)")


@pytest.mark.parametrize("text", ["", " \n\t\n", "judge,human\n"])
def test_nothing_to_read_is_refused(text):
    with pytest.raises(Refusal, match="no table"):
        study(text)


@pytest.mark.parametrize(
    "cells, decimal_comma, expected",
    [
        (["0,5", "1", "-2,25"], False, [0.5, 1, -2.25]),
        (["1,234", "987"], False, [1234, 987]),
        (["1,234", "0,987"], False, [1.234, 0.987]),
        (["1,234", "2,5"], True, [1.234, 2.5]),
        (["1.234,5", "2"], False, [1234.5, 2]),
        (["1.234", "987"], True, [1234, 987]),
        (["0.5", "1.25"], True, [0.5, 1.25]),
        (["1\u202f234", "85%"], False, [1234, 85]),
    ],
)
def test_numbers_in_each_style(cells, decimal_comma, expected):
    assert Column("x", cells, decimal_comma=decimal_comma).numbers.tolist() == expected


@pytest.mark.parametrize(
    "cells", [["1", "a"], ["1,2,3"], ["1 2"], ["1_0"], ["inf", "1"], ["0,5", "0.5"], ["N/A"]]
)
def test_other_cells_are_no_numbers(cells):
    assert Column("x", cells).numbers is None


def test_one_odd_cell_leaves_the_other_numbers_readable():
    first, odd, last = Column("x", ["0,5", "about 1", "1,25"]).numbers_where_possible.tolist()
    assert (first, math.isnan(odd), last) == (0.5, True, 1.25)


def test_a_missing_number_is_blank_however_it_is_written():
    assert [math.isnan(n) for n in Column("x", ["3", "NA", "nan", ""]).numbers] == [False, True, True, True]

"""Frames, records and columns go in as their files would, and rows come back as the caller's own."""

import datetime
import json
import random
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pandas.testing import assert_frame_equal

import judge_gap
from judge_gap import Question, Refusal
from tests.support import grouped, shared_file

TABLE = {
    "id": [f"{at:03}" for at in range(200)],
    **grouped("tone", {"warm": (50, 25, 5, 20), "cool": (50, 5, 5, 40)}),
}
MISSES = [*range(50, 75), *range(150, 155)]
START = datetime.datetime(2027, 1, 1)
VERDICTS = {
    "bool": (False, True),
    "int": (0, 1),
    "float": (0.0, 1.0),
    "word": ("fail", "pass"),
    "category": ("no", "yes"),
}
VALUES = {
    "bool": lambda draw: draw.random() < 0.5,
    "int": lambda draw: draw.randrange(-3, 900),
    "big": lambda draw: 2**62 + draw.randrange(4),
    "float": lambda draw: draw.choice([draw.random(), draw.random() * 1e-7, draw.random() * 1e17, -0.0, 2.0]),
    "float32": lambda draw: draw.randrange(10) / 10,
    "word": lambda draw: draw.choice(["a, b", 'say "x"', "two\nlines", " é ", "NA", "007", "=1+1", ""]),
    "category": lambda draw: draw.choice(["law", "maths", "code"]),
    "date": lambda draw: START.date() + datetime.timedelta(days=draw.randrange(90)),
    "midnight": lambda draw: START + datetime.timedelta(days=draw.randrange(90)),
    "moment": lambda draw: START + datetime.timedelta(seconds=draw.randrange(10**7) / 4),
    "zoned": lambda draw: (START + datetime.timedelta(hours=draw.randrange(2000))).replace(
        tzinfo=datetime.UTC
    ),
    "decimal": lambda draw: Decimal(draw.randrange(500)).scaleb(-2),
}


def drawn_columns(draw):
    """Each column's kind and values. Half of them have missing ones."""
    rows = draw.choice([12, 60, 150])

    def with_gaps(values):
        share = draw.choice([0, 0.1])
        return [None if draw.random() < share else value for value in values]

    columns = {}
    for name in ("judge", "human"):
        kind = draw.choice(list(VERDICTS))
        columns[name] = kind, with_gaps(draw.choices(VERDICTS[kind], k=rows))
    for kind in draw.sample(list(VALUES), 5):
        columns[f"{kind}_of"] = kind, with_gaps(VALUES[kind](draw) for _ in range(rows))
    return columns


def in_pandas(columns, draw):
    dtypes = {"category": "category", "float32": "float32", "big": "Int64"}
    dtypes |= draw.choice(
        [
            {},
            {"bool": "boolean", "int": "Int64", "float": "Float64", "word": "string"},
            {"word": object, "int": "category", "bool": "category"},
        ]
    )
    return pd.DataFrame(
        {name: pd.Series(values, dtype=dtypes.get(kind)) for name, (kind, values) in columns.items()}
    )


def in_polars(columns, draw):
    dtypes, gap = {"category": pl.Categorical, "float32": pl.Float32}, draw.choice([None, float("nan")])
    return pl.DataFrame(
        pl.Series(name, [gap if v is None and kind == "float" else v for v in values], dtypes.get(kind))
        for name, (kind, values) in columns.items()
    )


def outcome(view, *data, **keywords):
    try:
        return getattr(judge_gap, view)(*data, **keywords).to_dict()
    except (Question, Refusal) as stop:
        return str(stop)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_gives_what_its_csv_would(library, tmp_path):
    path, answered = tmp_path / "table.csv", 0
    for seed in range(40):
        columns = drawn_columns(draw := random.Random(seed))
        if library == "pandas":
            (frame := in_pandas(columns, draw)).to_csv(path, index=False)
        else:
            (frame := in_polars(columns, draw)).fill_nan(None).write_csv(path)
        assert outcome("rows", frame, show="all") == outcome("rows", path, show="all"), seed
        found = outcome("gap", frame)
        assert found == outcome("gap", path), seed
        if isinstance(found, dict):
            answered += 1
            judge, human = (
                [VERDICTS[kind].index(v) if v is not None else None for v in values]
                for kind, values in (columns["judge"], columns["human"])
            )
            pairs = list(zip(judge, human, strict=True))
            assert [found[cell] for cell in "abcd"] == [
                pairs.count(p) for p in ((1, 1), (1, 0), (0, 1), (0, 0))
            ], seed
    assert answered >= 35


def test_records_give_what_their_json_would(tmp_path):
    records = [
        {"judge": {"pass": at % 3 > 0}, "human_labels": [at % 2, 1, 0], "cost": at / 8 or None}
        for at in range(40)
    ]
    (path := tmp_path / "table.json").write_text(json.dumps(records))
    assert judge_gap.gap(records).to_dict() == judge_gap.gap(path).to_dict()
    assert (judge_gap.gap(records).n, judge_gap.gap(records).rows("all")) == (40, records)


@pytest.mark.parametrize(
    "missing", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT, np.datetime64("NaT")]
)
def test_every_missing_value_is_a_blank(missing):
    judge, human = [np.True_, np.False_, True, True], [np.int64(1), np.float32(0), 0.0, missing]
    columns = {"judge": judge, "human": human}
    for data in (
        columns,
        [{"judge": j, "human": h} for j, h in zip(judge, human, strict=True)],
        pd.DataFrame(columns, dtype=object),
        pl.DataFrame({"judge": [1, 0, 1, 1], "human": [1.0, 0.0, 0.0, float("nan")]}),
    ):
        result = judge_gap.gap(data)
        assert (result.a, result.b, result.c, result.d) == (1, 1, 0, 1)
        assert [each.reason for each in result.reading.reasons] == ["the human's verdict is blank"]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, dict])
@pytest.mark.parametrize("listed", [list, np.array])
def test_nested_cells_are_opened(frame, listed):
    votes = [listed(each) for each in ([1, 1, 0], [0, 0, 1], [0, 0, 0], [1, 1, 1])]
    judged = [{"verdict": each, "at": START} for each in ("pass", "pass", "fail", "fail")]
    result = judge_gap.gap(frame({"judge": judged, "human_labels": votes}))
    assert (result.a, result.b, result.c, result.d) == (1, 1, 1, 1)


def test_a_header_of_numbers_is_no_row():
    frame = pd.DataFrame(np.array([[1, 1], [1, 0], [0, 0]]))
    result = judge_gap.gap(frame, judge=0, human=1)
    assert (result.n, result.b, result.c) == (3, 1, 0)
    assert_frame_equal(result.rows(), frame.iloc[[1]])


def test_names_of_several_levels_and_repeated_names():
    names = pd.MultiIndex.from_tuples([("judge", "verdict"), ("human", "verdict"), ("tag", ""), ("tag", "")])
    frame = pd.DataFrame([[1, 1, "a", "b"], [1, 0, "a", "c"], [0, 0, "d", "c"]], columns=names)
    result = judge_gap.gap(frame)
    assert [column.name for column in result.reading.columns] == [
        "judge verdict",
        "human verdict",
        "tag",
        "tag (2)",
    ]
    assert_frame_equal(result.rows(), frame.iloc[[1]])


@pytest.mark.parametrize("index", [["id"], ["tone", "id"]])
@pytest.mark.parametrize("drop", [True, False])
def test_a_named_index_is_read_and_comes_back(index, drop):
    frame = pd.DataFrame(TABLE).astype({"tone": "category", "judge": bool}).set_index(index, drop=drop)
    result = judge_gap.gap(frame)
    assert (result.modes[0].column, len(result.reading.columns)) == ("tone", 4)
    assert_frame_equal(result.rows("misses"), frame.iloc[MISSES])


def test_rows_are_the_callers_whatever_was_left_out_or_done_to_the_frame_since():
    frame = pd.DataFrame(TABLE).sample(frac=1, random_state=1).astype({"judge": "Int64", "human": "Int64"})
    frame.index = frame.index // 2  # labels repeat
    frame.iloc[3] = None
    wanted = frame[(frame.judge > frame.human).fillna(False) & (frame.tone == "warm")]
    result = judge_gap.gap(frame, where={"tone": "warm"})
    frame.iloc[:] = frame.iloc[::-1].to_numpy()
    frame["judge"] = 0
    assert_frame_equal(result.rows("misses"), wanted)
    assert_frame_equal(result.rows("unanswered"), wanted.iloc[:0])


@pytest.mark.parametrize("lazy", [False, True])
def test_polars_rows_are_a_polars_frame(lazy):
    frame = pl.DataFrame(TABLE).cast({"tone": pl.Categorical})
    result = judge_gap.gap(frame.lazy() if lazy else frame)
    assert result.rows("misses").equals(frame[MISSES])
    assert result.rows("false_alarms", slice={"tone": "cool"})["id"].to_list() == TABLE["id"][155:160]
    assert (result.rows("unanswered").schema, len(result.rows("unanswered"))) == (frame.schema, 0)


def test_other_rows_are_dicts(tmp_path):
    pd.DataFrame(TABLE).to_csv(path := tmp_path / "table.csv", index=False)
    assert judge_gap.gap(TABLE).rows("misses")[0] == {"id": "050", "judge": 1, "human": 0, "tone": "warm"}
    assert judge_gap.gap(path).rows("misses")[0] == {"id": "050", "judge": "1", "human": "0", "tone": "warm"}


def test_an_empty_record_shifts_no_row():
    records = [{}, *pd.DataFrame(TABLE).to_dict("records")]
    assert [row["id"] for row in judge_gap.gap(records).rows("misses")] == [TABLE["id"][at] for at in MISSES]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_joined_rows_keep_their_dtypes(frame):
    judged = frame({name: TABLE[name] for name in ("id", "judge", "tone")})
    labels = frame({name: TABLE[name][::-1] for name in ("id", "human")})
    for data in ([judged, labels], [[judged, labels]]):
        found = judge_gap.gap(*data).rows("misses")
        assert type(found) is frame
        assert {name: list(found[name]) for name in found.columns} == {
            name: [cells[at] for at in MISSES] for name, cells in TABLE.items()
        }
    assert len(judge_gap.gap(judged, labels).rows("unanswered")) == 0


def test_two_series_are_joined_by_their_named_index():
    frame = pd.DataFrame(TABLE).set_index("id")
    assert judge_gap.gap(frame.judge, frame.human[::-1]).b == 30
    assert judge_gap.gap({"judge": frame.judge, "human": frame.human[::-1]}).b == 30


def test_rows_that_were_merged_come_back_as_they_were_read():
    ratings = pd.DataFrame(TABLE).melt(["id", "tone"], var_name="rater", value_name="label")
    found = judge_gap.gap(ratings, rater="rater", value="label", judge="judge", human="human").rows("misses")
    assert list(found["id"]) == [TABLE["id"][at] for at in MISSES]


def test_views_have_kinds_of_their_own():
    judged = {"id": [1, 2, 3, 4], "judge_v1": [1, 1, 0, 0], "judge_v2": [1, 0, 1, 0], "human": [1, 0, 0, 0]}
    compared = judge_gap.compare(judged, judge="judge_v1")
    assert [[row["id"] for row in compared.rows(kind)] for kind in ("fixed", "broken")] == [[2], [3]]
    scored = {"id": [1, 2, 3, 4], "judge": [1, 3, 5, 4], "human": [2, 3, 5, 1]}
    for view in (judge_gap.scores, judge_gap.agreement):
        assert [row["id"] for row in view(scored).rows()] == [1, 4]
    plan = judge_gap.plan(pd.DataFrame(TABLE).drop(columns="human"), budget=20)
    assert list(plan.rows()["id"]) == [row.id for row in plan.rows_]
    assert len(judge_gap.rows(TABLE, show="misses", search="cool").rows()) == 5
    with pytest.raises(ValueError, match="is one of misses"):
        compared.rows("wrong")


@pytest.mark.parametrize("read", [pd.read_csv, lambda path: pl.read_csv(path, infer_schema_length=None)])
@pytest.mark.parametrize(
    ("view", "name"), [("gap", "nq301"), ("gap", "medjudge-gpt-4.1"), ("systems", "hanna")]
)
def test_a_real_table_as_a_frame_gives_the_commands_json(command, read, view, name):
    path = shared_file(f"data/{name}.csv")
    assert getattr(judge_gap, view)(read(path)).to_dict() == command(view, path, "--format", "json").json


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_lone_column_of_dates_may_end_in_a_missing_one(frame):
    data = frame({"judge": ["pass", "fail"], "human": ["pass", "pass"], 'at,\n"': [START, None]})
    days = [row.cells['at, "'][:10] for row in judge_gap.rows(data, show="all").rows_]
    assert days == ["2027-01-01", ""]

import base64
import json
import random
import zlib

import pytest

from calc.errors import Refusal
from calc.read import parse
from calc.settings import Settings
from judge_gap import bridge
from judge_gap.formats import link as links
from judge_gap.formats.tallies import SHARED_VIEWS
from judge_gap.inputs.work import Work
from judge_gap.rendering.render import DOCUMENT
from judge_gap.serving import sharing
from judge_gap.serving.request import Request
from judge_gap.views import load_view
from judge_gap.views.answer import answer
from tests.benchmarks.tables import synthetic_columns, synthetic_table
from tests.support import csv_of, figures_in

ADDRESS = "https://example.org/judge-gap/"


def link_text(name, work, **choices):
    url, _ = sharing.share_view(
        name, work, ADDRESS, **{"rows": False, "rubric": False, "synthetic": False} | choices
    )
    return url.partition("link=")[2]


def example_work(name):
    return Request(name, example=True).settled_work()


def unpacked(text):
    return zlib.decompress(base64.urlsafe_b64decode(text.split(".")[1] + "=="), -15).decode()


def sealed(content, version=1):
    """A link with a true checksum around any content, made from the docs' description."""
    body = base64.urlsafe_b64encode(zlib.compress(content.encode(), wbits=-15)).decode().rstrip("=")
    return f"{version}.{body}.{zlib.crc32(f'{version}.{body}'.encode()):08x}"


def shown(name, text):
    return bridge.show(Request(name, link=text))["html"]


@pytest.mark.parametrize("name", SHARED_VIEWS)
def test_a_tally_through_a_link_renders_the_same_figures_and_working(name):
    work = example_work(name)
    link = links.read(link_text(name, work))
    assert link.tallies[name] == load_view(name).tally(work)
    found = answer(name, work)
    found.context.pop("phrases", None)  # they are the table's text, which stays behind
    own = found.render(DOCUMENT, with_reading=False)
    assert figures_in(sharing.render_tally(link, name)) == figures_in(own) != []


@pytest.mark.parametrize("name", ["gap", "taxonomy", "estimate", "calibration", "agreement"])
def test_the_largest_table_fits_in_2000_characters_with_every_view_that_applies(name):
    text = link_text(name, Work((parse(synthetic_table(20_000, 10)),)))
    assert len(f"{ADDRESS}#/{name}?link={text}") <= 2000
    assert {"gap", "taxonomy", "estimate", "calibration", "agreement"} <= links.read(text).tallies.keys()


@pytest.mark.parametrize("name", ["gap", "taxonomy"])
def test_so_do_eight_columns_of_twelve_groups(name):
    draw, columns = random.Random(1), synthetic_columns(20_000, 2)
    for at in range(8):
        columns[f"facet_{at}"] = draw.choices([f"{draw.getrandbits(24):x}" for _ in range(12)], k=20_000)
    assert len(f"{ADDRESS}#/{name}?link={link_text(name, Work((parse(csv_of(**columns)),)))}") <= 2000


def test_rows_and_the_rubric_go_in_only_by_choice_and_filtered_rows_never():
    table = "judge,human,team,response\n1,1,a,kept reply\n0,1,a,kept too\n1,0,b,dropped reply\n"
    work = Work((parse(table),), Settings(where=(("team", "a"),)), rubric="Be brief.")
    plain, full = link_text("gap", work), link_text("gap", work, rows=True, rubric=True)
    assert [text in unpacked(plain) for text in ("kept", "dropped", "brief")] == [False, False, False]
    assert [text in unpacked(full) for text in ("kept", "dropped", "brief")] == [True, False, True]
    assert (
        "kept too"
        in bridge.rows(Request("gap", link=full), "page", asked={"selector": {"cells": "c"}})["html"]
    )


@pytest.mark.parametrize(("name", "needs"), [("plan", "the rows"), ("lint", "the rubric")])
def test_a_view_that_needs_more_than_counts_says_so_to_both_sides(name, needs):
    with pytest.raises(Refusal, match=f"needs {needs}"):
        link_text(name, example_work(name))
    assert f"needs {needs}" in " ".join(shown(name, link_text("gap", example_work("gap"))).split())


def test_rows_keep_their_decimal_commas():
    text = link_text("gap", Work((parse("judge;human;size\n1;1;1,250\n0;1;2,500\n"),)), rows=True)
    assert Request("gap", link=text).work().study.table["size"].numbers.tolist() == [1.25, 2.5]


def test_every_cut_and_every_changed_character_is_caught():
    text = link_text("gap", Work(settings=Settings(counts=(30, 8, 2, 10))))
    for at, character in enumerate(text):
        for damaged in (text[:at], text[:at] + ("2" if character == "1" else "1") + text[at + 1 :]):
            with pytest.raises(Refusal, match="cut short or altered"):
                links.read(damaged)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1." + "A" * links.MAX_LENGTH, "limit is 1,000,000"),
        (sealed(" " * 30_000_000), "limit of 20,000,000"),
        (sealed("{}", version=4), "version 4"),
        (sealed("[" * 100_000), "altered"),
    ],
    ids=["long", "unpacks too far", "newer", "deep"],
)
def test_oversized_and_newer_links_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        links.read(text)


@pytest.mark.parametrize("name", SHARED_VIEWS)
def test_made_up_contents_give_a_result_or_an_error_and_never_markup(name):
    draw, original = random.Random(name), unpacked(link_text(name, example_work(name)))
    for _ in range(60):
        content = json.loads(original)
        holder, key = content, draw.choice([*content, *["tallies"] * 12])
        if key == "tallies":
            holder, key = content[key], name
        while isinstance(holder[key], list) and holder[key] and draw.random() < 0.9:
            holder, key = holder[key], draw.randrange(len(holder[key]))
        holder[key] = draw.choice([0, -3, 1, 10**14, 1e308, 0.5, None, True, [], [[]], {}, "<b id=made-up>"])
        html = shown(name, sealed(json.dumps(content)))
        assert 'class="answer"' in html or 'data-testid="error"' in html
        assert "<b id" not in html


@pytest.mark.parametrize(
    "table",
    [
        "judge,human,customer\n1,1,zq@a.example\n0,1,zq@b.example\n1,0,zq@c.example\n",
        "judge,human\n"
        + "pass,pass\nfail,pass\nfail,fail\n" * 5
        + "I cannot grade the order of zq at all,pass\n",
        "judge,rater1,rater2\n"
        + "pass,pass,pass\nfail,pass,fail\n" * 5
        + "pass,zq wrote a note in this cell,fail\n",
        "judge,human,human_note\n" + "1,1,zq fine\n0,1,zq wrong\n0,0,zq fine\n" * 5,
    ],
    ids=["a value for each row", "a judge's sentence", "a rater's sentence", "notes"],
)
def test_text_that_names_no_group_stays_out_of_a_link(table):
    assert "zq" not in unpacked(link_text("gap", Work((parse(table),))))

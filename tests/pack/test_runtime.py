"""What the pruned runtime can and cannot import, before and after the extras."""

import json
import shutil

import pytest

from judge_gap import bridge
from judge_gap.rendering.listings import LISTINGS
from judge_gap.serving.request import Request
from pack.parts import npm_package
from pack.runtime import build_runtime
from pack.tools import BuildError, node_program, run
from pack.wasm import INSIDE


def test_the_core_holds_the_first_answer_and_no_more(in_shipped_runtime):
    done = in_shipped_runtime("""
from importlib.util import find_spec
from sitecustomize import NotFetched
import numpy as np

for name in "bridge views.gap views.systems files inputs.archives cli pages api calling".split():
    try:
        print(name, "core" if find_spec(f"judge_gap.{name}") else "absent")
    except NotFetched as extra:
        print(name, extra)
print(np.unique([3, 1, 3]), np.median([1, 2, 4, 9]), np.quantile([0, 10], 0.3))
""")
    assert done.stdout.splitlines() == [
        *("bridge core", "views.gap core", "views.systems views", "files text", "inputs.archives workbooks"),
        *("cli absent", "pages absent", "api absent", "calling absent", "[1 3] 3.0 3.0"),
    ], done.stderr


def test_a_traceback_names_the_functions_although_lines_are_gone(in_shipped_runtime):
    done = in_shipped_runtime("import json; json.loads('x')")
    assert "in raw_decode" in done.stderr
    assert done.stderr.strip().endswith("Expecting value: line 1 column 1 (char 0)")


def test_the_rest_brings_what_was_missed_or_stood_in_for(in_shipped_runtime):
    done = in_shipped_runtime("""
import js, judge_gap.bridge, sitecustomize
try:
    print(b"too early".decode("koi8_r"))
except sitecustomize.NotFetched as extra:
    await js.loadExtra(str(extra))
import pickle
from compression import zstd
print(bytes([0xC4, 0xC1]).decode("koi8_r"), pickle.loads(pickle.dumps(7)))
print(zstd.decompress(zstd.compress(b"z")))
""")
    assert done.stdout == "да 7\nb'z'\n", done.stderr


def test_text_in_any_usual_encoding_needs_one_extra_and_reads_as_on_cpython(in_shipped_runtime):
    cells = {
        "utf-8-sig": "naïve 🙂",
        "utf-16": "naïve 🙂",
        "cp1252": "Die Antwort über Größe und Maße ist völlig richtig",
        "cp1250": "Příliš žluťoučký kůň úpěl ďábelské ódy",
        "cp1251": "Ответ полностью верен и хорошо написан",
        "cp932": "この回答は正しく、とても分かりやすいです",
        "gb18030": "这个回答是正确的，而且写得很清楚",
        "cp949": "이 답변은 정확하고 이해하기 쉽습니다",
        "cp950": "這個回答是正確的，而且寫得很清楚",
    }
    done = in_shipped_runtime(f"""
import js
await js.loadExtra("text")
from judge_gap.files import decode
for encoding, cell in {cells}.items():
    print(decode((cell + "\\n").encode(encoding) * 9).splitlines()[0])
""")
    assert done.stdout.splitlines() == list(cells.values()), done.stderr


def test_the_bundles_follow_imports_inside_functions():
    def size(source):
        return len(build_runtime({"sample.py": source}).extras["views"].content)

    assert size(b"def rare():\n    import difflib") > size(b"def rare():\n    pass") + 5000


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"import numpy as np\ndef rare(): np.pad", "sample uses np.pad"),
        (b"import numpy as np\ndef rare(): np.random", "No module named 'numpy.random'"),
        (b"def rare():\n    import pickle", "sample uses pickle"),
    ],
)
def test_the_build_refuses_code_that_needs_what_is_left_out(source, message):
    with pytest.raises(BuildError, match=message):
        build_runtime({"sample.py": source})


def test_every_example_renders_in_the_browsers_python_as_it_does_on_cpython(in_shipped_runtime):
    done = in_shipped_runtime(f"""
import js, json
await js.loadExtra("views")
from judge_gap import bridge
from judge_gap.serving.request import Request
print(json.dumps({{view: bridge.show(Request(view, example=True))["html"] for view in {list(LISTINGS)}}}))
""")
    assert done.returncode == 0, done.stderr
    shipped = json.loads(done.stdout)
    for view in LISTINGS:
        assert shipped[view].splitlines() == bridge.show(Request(view, example=True))["html"].splitlines()


def test_the_answers_are_the_same_without_the_tricks_of_the_start(in_shipped_runtime):
    source = f"""
import collections, dataclasses, js, json, re
await js.loadExtra("views")
from judge_gap import bridge
from judge_gap.serving.request import Request
patched = [re._compiler.compile.__module__ == "precompiled"]
patched += ["exec" in vars(dataclasses), "eval" in vars(collections)]
print(json.dumps([patched, [bridge.show(Request(view, example=True))["html"] for view in {list(LISTINGS)}]]))
"""
    plain = {"JUDGE_GAP_PRECOMPILED": "0", "JUDGE_GAP_WARM_UP": "0"}
    runs = in_shipped_runtime(source), in_shipped_runtime(source, **plain)
    assert [run.returncode for run in runs] == [0, 0], [run.stderr for run in runs]
    (on, with_patches), (off, without) = (json.loads(run.stdout) for run in runs)
    assert (on, off) == ([True] * 3, [False] * 3)
    assert not any('data-testid="error"' in html for html in without)
    assert with_patches == without


def test_the_build_runs_pyodide_from_a_folder_with_parentheses(tmp_path):
    pyodide = shutil.copytree(npm_package("pyodide"), tmp_path / "judge-gap (1)/pyodide")
    (script := tmp_path / "script.py").write_text("open('output', 'w').write(str(6 * 7))")
    run(node_program("node"), INSIDE / "run.mjs", pyodide, tmp_path, script)
    assert (tmp_path / "output").read_text() == "42"

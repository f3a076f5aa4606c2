"""The command as a process: its exit status when something fails, its terminal, and what it imports."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from judge_gap.rendering.listings import LISTINGS
from pack.cache import ROOT, SITE

UNMET = ["gap", "--counts", "10,0,0,10", "--at-least", "catch_rate=0.8"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell or terminal")
has_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def run(*words, before="", redirect="", stdout=subprocess.PIPE, **environment):
    """`before` is Python to run first, and `redirect` is for a shell."""
    script = f"import sys\n{before}\nfrom judge_gap.__main__ import run\nrun()"
    shell = ["sh", "-c", f'exec "$@" {redirect}', "sh"] if redirect else []
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(SITE)])} | environment
    command = [*shell, sys.executable, "-c", script, *words]
    return subprocess.run(command, env=environment, stdout=stdout, stderr=subprocess.PIPE)


def test_an_unmet_bound_is_status_1():
    done = run(*UNMET)
    assert (done.returncode, b"not met" in done.stderr, b"On 20 rows" in done.stdout) == (1, True, True)


@posix
@pytest.mark.parametrize(
    ("words", "redirect", "message"),
    [
        pytest.param(UNMET, ">/dev/full", b"No space left on device", marks=has_full_device),
        pytest.param(["--help"], ">/dev/full", b"No space left on device", marks=has_full_device),
        pytest.param(UNMET, "2>/dev/full", b"", marks=has_full_device),
        (UNMET, ">&-", b"closed"),
    ],
)
def test_a_failed_write_is_status_2(words, redirect, message):
    done = run(*words, redirect=redirect)
    assert (done.returncode, message in done.stderr, b"Traceback" in done.stderr) == (2, True, False)


@posix
def test_a_write_that_stops_short_is_status_2_without_a_buffer_too(tmp_path):
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    with (tmp_path / "result.md").open("wb") as file:
        done = run(*UNMET, before=limited, stdout=file, PYTHONUNBUFFERED="1", PYTHONDONTWRITEBYTECODE="1")
    assert (done.returncode, b"File too large" in done.stderr) == (2, True)


def test_a_reader_that_has_left_ends_it_quietly_with_status_2():
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*UNMET, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


def test_a_fault_of_its_own_is_status_2_with_a_traceback():
    done = run(*UNMET, before="sys.modules['jinja2'] = None")
    assert (done.returncode, b"Traceback" in done.stderr) == (2, True)


def test_every_help_is_ascii_on_an_ascii_terminal():
    views = [name for name, listing in LISTINGS.items() if listing.is_command]
    each = f"""
from judge_gap.__main__ import exit_status
for view in {views}:
    sys.argv[1:] = [view, "--help"]
    assert exit_status() == 0
sys.argv[1:] = ["--help"]
"""
    done = run(before=each, PYTHONIOENCODING="ascii")
    text = done.stdout.decode("ascii")
    assert (done.returncode, text.count("usage: judge-gap"), "\\" in text) == (0, len(views) + 1, False)
    assert "--human COL[,COL...]" in text


def test_a_message_is_ascii_on_an_ascii_terminal():
    done = run("gap", "--counts", "1,2,3,é", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (2, b'judge-gap: "counts" takes a whole number, not "\\xe9".\n')


@pytest.mark.parametrize(("is_terminal", "minus"), [(True, b"-1.1"), (False, "−1.1".encode())])
def test_a_result_is_utf_8_except_on_a_terminal_that_is_not(is_terminal, minus):
    reader, writer = pytest.importorskip("pty").openpty() if is_terminal else os.pipe()
    done = run("gap", "--counts", "30,8,2,10", stdout=writer, PYTHONIOENCODING="ascii")
    os.close(writer)
    with os.fdopen(reader, "rb", buffering=0) as written:
        assert (done.returncode, minus in written.read(4096)) == (0, True)


def test_a_view_loads_no_other_view_and_nothing_of_the_python_functions():
    listing = "import os; os._exit = lambda status: print(*sys.modules, file=sys.stderr)"
    loaded = set(run("agreement", "--counts", "30,8,2,10", before=listing).stderr.decode().split())
    others = {f"judge_gap.views.{name}" for name in LISTINGS if name != "agreement"}
    assert "judge_gap.views.agreement" in loaded
    assert loaded.isdisjoint({*others, "judge_gap.api", "narwhals", "chardet"})

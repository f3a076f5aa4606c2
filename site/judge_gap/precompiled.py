"""Spare a start the compiling that imports do: of dataclasses, named tuples and regular expressions.

All are pure functions of a text, so a build records their results. A text that it has not seen is
compiled as usual. Only a Python that is ours is patched: the page's and the command's, never a notebook's.
With JUDGE_GAP_PRECOMPILED=0 in the environment, neither is.
"""

import _sre  # type: ignore[import-not-found]
import collections
import marshal
import os
import re
import sys
from functools import partial

TYPE_CHECKING = False  # `typing` compiles a pattern itself
if TYPE_CHECKING:
    from typing import Any

    Pattern = tuple[str | bytes, int]
    #: Code by its source, and by pattern and flags the other arguments of `re`'s C part. Each is marshalled.
    Results = tuple[dict[str, bytes], dict[Pattern, bytes]]

#: Results hold for the Python that recorded them, and for no other.
_FILE = f"{sys.implementation.cache_tag}-{sys.hexversion:x}.results"

_known: "Results" = {}, {}
#: Each with the mode in which it is compiled.
_missed_sources: dict[str, str] = {}
_missed_patterns: "set[Pattern]" = set()
_regex_compiler = vars(re)["_compiler"]
_compile_regex = _regex_compiler.compile


def learn(results: "Results") -> None:
    """Add to the results that are recalled."""
    _known[0].update(results[0])
    _known[1].update(results[1])


def install() -> None:
    """Patch `re`, `collections` and `dataclasses` to use the results that are learnt."""
    if os.environ.get("JUDGE_GAP_PRECOMPILED") == "0":
        return
    _regex_compiler.compile = _recall_regex
    vars(collections)["eval"] = partial(_recall_source, "eval")
    import dataclasses  # only now, since it compiles regular expressions itself

    vars(dataclasses)["exec"] = partial(_recall_source, "exec")


def record() -> "Results":
    """For a build: the results of all that had to be compiled since the last call."""
    sources = {
        source: marshal.dumps(compile(source, "<string>", mode))
        for source, mode in sorted(_missed_sources.items())
    }
    to_pattern, _sre.compile = _sre.compile, _other_arguments
    patterns = {key: _compile_regex(*key) for key in sorted(_missed_patterns, key=repr)}
    _sre.compile = to_pattern
    _missed_sources.clear()
    _missed_patterns.clear()
    return sources, patterns


def save(folder: str) -> None:
    """For the wheel's build: `record` into a file."""
    with open(os.path.join(folder, _FILE), "wb") as file:
        marshal.dump(record(), file)


def install_saved() -> None:
    """`install` with the wheel's results, if this Python built it."""
    path = os.path.join(os.path.dirname(__file__), "compiled", _FILE)
    if os.path.exists(path):
        with open(path, "rb") as file:
            learn(marshal.loads(file.read()))
        install()


def _other_arguments(pattern: object, flags: int, code: list[int], *groups: "Any") -> bytes:
    return marshal.dumps((int(flags), [*map(int, code)], *groups), 2)


def _recall_regex(pattern: "Any", flags: int = 0) -> "Any":
    if not isinstance(pattern, str | bytes):
        return _compile_regex(pattern, flags)
    if arguments := _known[1].get((pattern, flags)):
        return _sre.compile(pattern, *marshal.loads(arguments))
    compiled = _compile_regex(pattern, flags)
    _missed_patterns.add((pattern, int(flags)))
    return compiled


def _recall_source(mode: str, source: str, *namespaces: "Any") -> "Any":
    if code := _known[0].get(source):
        return eval(marshal.loads(code), *namespaces)
    _missed_sources[source] = mode
    return eval(compile(source, "<string>", mode), *namespaces)

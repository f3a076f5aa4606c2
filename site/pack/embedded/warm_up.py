"""Short exercises that have the browser optimise Python at a good moment. No result is kept.

V8 optimises a C function on another thread once it has run for a while. With JUDGE_GAP_WARM_UP=0 in the
environment, no exercise runs.
"""

import _operator
import os
import sys

IS_ON = os.environ.get("JUDGE_GAP_WARM_UP") != "0"

#: V8 looks at a function afresh only once it has been called some tens of thousands of times.
REPEATS = 8000
#: Python specialises an operation after a few runs.
RUNS = 8


def interpreter() -> None:
    """Use `in`, iteration, attributes and mixed arithmetic on every kind of operand.

    V8 optimises the interpreter's loop for the types that it has met so far. Each new type makes it throw
    that work away and begin again, which would keep a core busy until after the first answer.
    """
    if not IS_ON:
        return
    containers = ("a", ("a",), ["a"], {"a": 1}, {"a"}, frozenset("a")) * REPEATS
    owners = (sys, int, 1, "", interpreter.__get__(1), super(int, 1)) * REPEATS
    all(map(_operator.contains, containers, ("a",) * len(containers)))
    all(map(iter, containers))
    all(map(getattr, owners, ("__class__",) * len(owners)))
    for whole, part in [(3, 1.5)] * RUNS:
        _ = whole & 1, whole | 1, whole ^ 1
        _ = part + whole, part - whole, part * whole, part / whole
        _ = whole + part, whole - part, whole * part, whole / part


def text() -> None:
    """Split, match and read numbers, just enough for V8 to optimise those while a core is idle.

    It would otherwise begin in the middle of the first table, and take the core from it.
    """
    if not IS_ON:
        return
    import re  # only now is there a standard library

    lines = ("x" * 2000 + "\n") * 300
    lines.replace("\n", ",\n,").split(",")
    lines.count("\n")
    re.findall("<[^>]*>", "<ab>\n" * 1000)
    all(map(float, ["1.5"] * 600))

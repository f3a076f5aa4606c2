"""Show the browser the variety of Python's objects, before it optimises the interpreter for too few of them.

V8 optimises the interpreter's loop for the types that a few C functions have met so far. Each new type
makes it throw that work away and begin again, which would keep a core busy until after the first answer.
"""

import _operator
import sys

#: V8 looks at a function afresh only once it has been called some tens of thousands of times.
REPEATS = 8000
#: Python specialises an operation after a few runs.
RUNS = 8


def run() -> None:
    """Use `in`, iteration, attributes and mixed arithmetic on every kind of operand. No result is kept."""
    containers = ("a", ("a",), ["a"], {"a": 1}, {"a"}, frozenset("a")) * REPEATS
    owners = (sys, int, 1, "", run.__get__(1), super(int, 1)) * REPEATS
    all(map(_operator.contains, containers, ("a",) * len(containers)))
    all(map(iter, containers))
    all(map(getattr, owners, ("__class__",) * len(owners)))
    for whole, part in [(3, 1.5)] * RUNS:
        _ = whole & 1, whole | 1, whole ^ 1
        _ = part + whole, part - whole, part * whole, part / whole
        _ = whole + part, whole - part, whole * part, whole / part

"""The process around the command. Status 1 is the gate's alone, so every failure ends here with 2."""

import codecs
import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn, TextIO

from judge_gap import precompiled

FAILED = 2
#: What stands in for our own signs on a terminal that lacks them.
_PLAIN = str.maketrans(
    dict.fromkeys("“”", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("−–—", "-")
    | {"…": "...", "×": "x", "·": "*", "≤": "<=", "≥": ">=", "±": "+/-", "→": "->", "≈": "~", "²": "^2"}
    | {"ρ": "rho", "τ": "tau", "κ": "kappa", "α": "alpha", "Σ": "sum", "√": "sqrt", "\xa0": " "}
)


def run() -> NoReturn:
    """Run the command as a process of its own, and end that process."""
    # At once, or Python would free every cell, and retry a failed write and exit with a status of its own.
    os._exit(exit_status())


def exit_status() -> int:
    """Run the command, with all its output written, and give the status to exit with."""
    # Collecting garbage would take a seventh of so short a run, and find almost none.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads that nothing here needs
    codecs.register_error("plain", _in_ascii)
    try:
        sys.stderr, sys.stdout = _reopened(sys.stderr), _reopened(sys.stdout)
        status = _status()
        sys.stdout.flush()
        sys.stderr.flush()
    except Exception as error:
        _explain(error)
        return FAILED
    return status


def _status() -> int:
    precompiled.install_saved()
    from judge_gap.cli import main

    try:
        return main()
    except SystemExit as leaving:  # argparse has printed its help, or a mistake
        return FAILED if leaving.code else 0


def _reopened(stream: TextIO | None) -> TextIO:
    """With a buffer, since under `python -u` a write to a full disk may stop short without an error."""
    if stream is None:
        raise OSError("Standard output or standard error is closed")
    by_line = 1 if stream is sys.stderr else -1
    return open(stream.fileno(), "w", by_line, stream.encoding, "plain", closefd=False)


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(_PLAIN)
    return plain.encode("ascii", "backslashreplace").decode(), error.end


def _explain(error: Exception) -> None:
    with suppress(Exception):
        if not isinstance(error, OSError):
            sys.excepthook(type(error), error, error.__traceback__)
        elif not isinstance(error, BrokenPipeError):  # `| head` ends it quietly
            sys.stderr.write(f"judge-gap: Input or output failed: {error.strerror or error}.\n")
        sys.stderr.flush()


if __name__ == "__main__":
    run()

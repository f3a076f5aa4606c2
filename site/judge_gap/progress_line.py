"""The progress of long work on a terminal: one line that is redrawn, and wiped before anything is printed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TextIO

from calc.progress import watch

#: Work that ends sooner shows nothing.
QUIET_SECONDS = 0.7


@contextmanager
def progress_on(stream: TextIO, clock: Callable[[], float] = monotonic) -> Iterator[None]:
    """Show the progress of the work within, if `stream` is a terminal."""
    shown, due = "", clock() + QUIET_SECONDS

    def draw(line: str) -> None:
        nonlocal shown
        if line != shown:
            # Spaces and a carriage return work on every terminal, which escape codes do not.
            print(f"\r{line:{len(shown)}}\r", end="", file=stream, flush=True)
            shown = line

    def show(doing: str, share: float | None) -> None:
        if clock() >= due:
            draw(f"judge-gap: {doing}..." + ("" if share is None else f" {share:.0%}"))

    watch(show if stream.isatty() else None)
    try:
        yield
    finally:
        watch(None)
        draw("")

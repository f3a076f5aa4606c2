"""Long work says what it is doing and how far it has come. Whoever runs it decides what to show."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
#: Is told what is being done, and the share of that which is done. The share is None where it is unknown.
Watcher = Callable[[str, float | None], object]
#: How many items are gone through between two reports.
BATCH = 5_000

_watcher: Watcher | None = None


def watch(watcher: Watcher | None) -> None:
    """Send all further reports to `watcher`, or to nobody. Only a program's entry point calls this."""
    global _watcher
    _watcher = watcher


def report(doing: str, share: float | None = None) -> None:
    """Tell the watcher, if there is one."""
    if _watcher:
        _watcher(doing, share)


def tracked(doing: str, items: Iterable[Item], how_many: int) -> Iterable[Item]:
    """The same items, with a report before each batch of them. A single batch is not worth one."""
    if how_many <= BATCH:
        return items
    remaining = iter(items)

    def batches() -> Iterator[Iterable[Item]]:
        for done in range(0, how_many, BATCH):
            report(doing, done / how_many)
            yield islice(remaining, BATCH)
        yield remaining

    return chain.from_iterable(batches())

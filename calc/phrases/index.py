"""Every phrase that enough cells have, and the rows that have it. Arrays do all but cut the words."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from hashlib import shake_128
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from calc.arrays import Integers, Mask
from calc.grouping.phrases import MOST_WORDS, spelled, words
from calc.grouping.slices import MIN_BUCKET

#: How many cells are cut into words between two reports of progress.
_BATCH = 250
#: About so many words are sorted between two reports, however long the text is.
_WORDS_IN_A_PART = 100_000
#: About this share of the time goes to cutting.
_CUTTING = 0.5


@dataclass(frozen=True, eq=False)
class Index:
    """The phrases that at least `MIN_BUCKET` cells have. Every array but two has an entry for each phrase."""

    vocabulary: list[str]
    #: The words of all cells, one after another, as places in the vocabulary.
    text: Integers
    #: Where in `text` a phrase occurs, and how many words it has.
    places: Integers
    lengths: Integers
    #: The rows of one phrase after another, where each phrase's begin, and how many it has.
    rows: Integers
    starts: Integers
    sizes: Integers
    #: The sum of a hash of each of a phrase's rows, which tells one set of rows from another.
    signatures: Integers
    cells: int

    def rows_of(self, phrase: int) -> Integers:
        """The rows that have a phrase."""
        return self.rows[self.starts[phrase] :][: self.sizes[phrase]]

    def count_among(self, wanted: Mask) -> Integers:
        """For each phrase, how many of the wanted rows have it."""
        return np.add.reduceat(wanted[self.rows].astype(np.intp), self.starts)

    def tested(self) -> tuple[Integers, Integers]:
        """A code for each phrase's set of rows, and one phrase of each set that enough rows lack."""
        order = np.argsort(self.signatures)
        is_new, codes = _changes(self.signatures[order]), np.empty(len(order), np.intp)
        codes[order] = np.cumsum(is_new)
        return codes, order[is_new & (self.sizes[order] <= self.cells - MIN_BUCKET)]

    def longest(self, phrases: Integers) -> str:
        """Of some phrases, the one with the most words, then the most letters, then the first in order."""
        each = (self.text[self.places[at] :][: self.lengths[at]].tolist() for at in phrases.tolist())
        worded = ([self.vocabulary[word] for word in own] for own in each)
        return spelled(min(worded, key=lambda own: (-len(own), -len("".join(own)), own)))


def build(cells: Sequence[str]) -> Generator[float, None, Index]:
    """Index some cells, and on the way yield the share of the work that is done."""
    vocabulary: defaultdict[str, int] = defaultdict(count().__next__)
    batches, sizes = [np.zeros(0, np.int32)], list[int]()
    for start in range(0, len(cells), _BATCH):
        cut = list(map(words, cells[start : start + _BATCH]))
        sizes += map(len, cut)
        batches.append(np.fromiter(map(vocabulary.__getitem__, chain.from_iterable(cut)), np.int32))
        yield _CUTTING * len(sizes) / len(cells)
    text = np.concatenate(batches)
    row_at = np.repeat(np.arange(len(cells), dtype=np.int32), np.array(sizes, np.intp))
    is_within_cell = np.append(~_changes(row_at), False)
    # Phrases that begin with different words never meet, so the work divides into parts by the first word.
    how_many = len(text) // _WORDS_IN_A_PART + 1
    part_at, parts = (text % how_many).astype(np.uint16), []
    for part in range(how_many):
        places = np.flatnonzero(part_at == part)
        parts.append(_Occurrences(places, np.zeros(len(places), np.int32)))
        yield _CUTTING
    found, scrambled = [], _scrambled(len(cells))
    for length in range(1, MOST_WORDS + 1):
        is_common_at = np.zeros(len(text) + 1, bool)
        for part, own in enumerate(parts):
            parts[part], first_places, rows, counts = _common(own, text[length - 1 :], row_at)
            is_common_at[parts[part].places] = True
            signatures = np.add.reduceat(scrambled[rows], np.cumsum(counts) - counts)
            found.append((first_places, np.full(len(counts), length), rows, counts, signatures))
            yield _CUTTING + (1 - _CUTTING) * len(found) / (MOST_WORDS * how_many)
        # A longer phrase can be common only if it begins and ends with common ones.
        goes_on = (is_common_at & is_within_cell)[1:]
        for part, own in enumerate(parts if length < MOST_WORDS else ()):
            parts[part] = own.at(goes_on[own.places])
            yield _CUTTING + (1 - _CUTTING) * length / MOST_WORDS
    places, lengths, rows, counts, signatures = map(np.concatenate, zip(*found, strict=True))
    starts = np.cumsum(counts) - counts
    return Index(list(vocabulary), text, places, lengths, rows, starts, counts, signatures, len(cells))


class _Occurrences(NamedTuple):
    """Places in the text, and a code for the phrase at each. A phrase's places are together and in order."""

    places: Integers
    phrases: Integers

    def at(self, chosen: Mask | Integers) -> "_Occurrences":
        return _Occurrences(self.places[chosen], self.phrases[chosen])


def _common(
    shorter: _Occurrences, next_word_at: Integers, row_at: Integers
) -> tuple[_Occurrences, Integers, Integers, Integers]:
    """Of the phrases that are one word longer, those that enough rows have.

    Gives where they occur, and each one's first place, rows and size.
    """
    next_words = next_word_at[shorter.places]
    # numpy sorts 16 bits without comparing, and stably, which keeps each phrase's rows in order.
    for shift in range(0, int(next_words.max(initial=0)).bit_length(), 16):
        order = np.argsort((next_words >> shift).astype(np.uint16), kind="stable")
        next_words, shorter = next_words[order], shorter.at(order)
    is_first = _changes(next_words) | _changes(shorter.phrases)
    longer = _Occurrences(shorter.places, np.cumsum(is_first, dtype=np.int32) - 1)
    rows = row_at[longer.places]
    is_new_row = is_first | _changes(rows)
    sizes = np.bincount(longer.phrases[is_new_row])
    is_common = sizes >= MIN_BUCKET
    kept = is_common[longer.phrases]
    return longer.at(kept), longer.places[is_first & kept], rows[is_new_row & kept], sizes[is_common]


def _changes(values: Integers) -> Mask:
    """Where a value differs from the one before it, and the first."""
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes


def _scrambled(how_many: int) -> Integers:
    """A 64-bit hash for each row. Two different sets of rows have the same sum once in about 2⁶⁴ times."""
    digest = shake_128(b"rows").digest(8 * how_many)
    return np.frombuffer(digest, np.int64)

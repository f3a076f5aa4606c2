"""How a cell is cut into words, and which rows have a phrase."""

import re
from collections.abc import Sequence
from functools import cache
from unicodedata import category

import numpy as np

from calc.arrays import Mask
from calc.data.table import Column

#: How many of a cell's characters are searched.
SEARCHED_CHARACTERS = 2_000
MOST_WORDS = 3

#: Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han are written without spaces.
_UNSPACED = (
    "\u0e00-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U0003ffff"
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_PLAIN_WORD = re.compile(r"[a-zA-Z0-9]+(?:'[a-zA-Z0-9]+)*")
_OUTER_APOSTROPHE = re.compile(r"'(?:(?![a-z0-9])|(?<![a-z0-9]'))")
_ASCII = bytes(range(128))
#: For `bytes.translate`: a space for all but letters, digits and the apostrophe.
_SPACING = bytes(code if chr(code).isalnum() or chr(code) == "'" else ord(" ") for code in range(256))


def words(text: str) -> list[str]:
    """The words in a text's first `SEARCHED_CHARACTERS` characters, with their case folded."""
    return all_words(text[:SEARCHED_CHARACTERS])


def all_words(text: str) -> list[str]:
    """The words of a whole text, with their case folded."""
    folded = _folded(text)
    if any(sign.isalnum() or _is_mark(sign) for sign in _beyond_ascii(folded)):
        return _word_in(folded).findall(folded)
    # The same words as the pattern's, in a third of the time.
    spaced = folded.encode("ascii", "replace").translate(_SPACING).decode()
    return _OUTER_APOSTROPHE.sub(" ", spaced).split()


def spelled(phrase: Sequence[str]) -> str:
    """Words as one text, with no space between two characters of a script that has none."""
    text = ""
    for before, word in zip(["", *phrase], phrase, strict=False):
        joined = not before or (_IS_UNSPACED.match(before) and _IS_UNSPACED.match(word))
        text += word if joined else f" {word}"
    return text


def having(column: Column, phrase: str) -> Mask:
    """The rows whose cell has the phrase's words in a row. No row has a phrase without words."""
    wanted = words(phrase)
    run = f" {' '.join(wanted)} "

    def has(cell: str) -> bool:
        folded = _folded(cell[:SEARCHED_CHARACTERS])
        return all(word in folded for word in wanted) and run in f" {' '.join(words(cell))} "

    return np.array([bool(wanted) and has(cell) for cell in column.coded.values], bool)[column.coded.codes]


def spans(cell: str, phrase: str) -> list[tuple[int, int]]:
    """Where to mark a phrase in a whole cell: each start and end, in order, and never overlapping."""
    wanted, found = words(phrase), list(_word_in(cell).finditer(cell))
    own = [_folded(match[0]) for match in found]
    marks: list[tuple[int, int]] = []
    for at in range(len(found) if wanted else 0):
        if own[at : at + len(wanted)] == wanted:
            start = marks.pop()[0] if marks and marks[-1][1] > found[at].start() else found[at].start()
            marks.append((start, found[at + len(wanted) - 1].end()))
    return marks


def _folded(text: str) -> str:
    return text.casefold().replace("’", "'")


def _beyond_ascii(text: str) -> set[str]:
    return set(text.encode(errors="replace").translate(None, _ASCII).decode())


def _is_mark(sign: str) -> bool:
    return category(sign)[0] == "M"


def _word_in(text: str) -> re.Pattern[str]:
    """The pattern of a word. `re` has no class for the accents and vowel signs that belong to a letter."""
    if text.isascii():
        return _PLAIN_WORD
    is_marked = any(map(_is_mark, _beyond_ascii(text)))
    return _word_with(_all_marks() if is_marked else "")


@cache
def _word_with(marks: str) -> re.Pattern[str]:
    letters, signs = f"[^\\W_{_UNSPACED}]+", f"[{marks}]*" if marks else ""
    run = f"(?:{letters}{signs})+" if marks else letters
    return re.compile(f"{run}(?:['’]{run})*|[^\\W_]{signs}")


@cache
def _all_marks() -> str:
    return "".join(filter(_is_mark, map(chr, range(0x300, 0xFE00))))

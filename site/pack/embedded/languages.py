"""Stands in for chardet's guess at a text's language, which unpacks 23 MB of models even for plain ASCII.

chardet makes that guess after it has chosen the encoding, which is all that we read.
"""


def fill_languages(data: bytes, results: list[object]) -> list[object]:
    return results

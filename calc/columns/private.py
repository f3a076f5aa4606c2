"""Which cells may leave the browser unasked: those of a column of short categories, and no others."""

import re

from calc.columns.roles import Role
from calc.constants import MAX_CATEGORY_LENGTH, MAX_CATEGORY_WORDS
from calc.data.study import Study
from calc.data.table import Column

_TEXTS = ("prompt", "context", "response", "reference", "text", "rationale", "note")
_PEOPLE = Role("(user|author|who|customer|email)( id| name)?$|^((first|last|full) )?name$")
_LIKE_AN_ID = re.compile(r"\d{4}")


def is_short(text: str) -> bool:
    """Whether a text could be a category: a few words, and no address."""
    is_address = "@" in text or "://" in text
    return len(text) <= MAX_CATEGORY_LENGTH and len(text.split()) <= MAX_CATEGORY_WORDS and not is_address


def is_private(study: Study, column: Column) -> bool:
    """Whether a column holds texts, ids or people, by its role, by its name or by any of its cells."""
    role, values = study.schema[column.name].role, column.coded.values
    if role in (*_TEXTS, "id", "annotator") or not all(map(is_short, values)):
        return True
    if role not in ("slice", "skip"):
        return False
    is_an_id = column.name in study.schema.ids or any(map(_LIKE_AN_ID.search, values))
    return is_an_id or _PEOPLE.fits(column.name)

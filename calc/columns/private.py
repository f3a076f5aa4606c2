"""Which cells may leave the browser unasked: those of a column of short categories, and no others."""

import re

from calc.columns.profile import profile
from calc.columns.roles import Role
from calc.constants import MAX_CATEGORY_LENGTH, MAX_CATEGORY_WORDS
from calc.data.study import Study
from calc.data.table import Column

_TEXTS = ("prompt", "context", "response", "reference", "text", "rationale", "note")
_PEOPLE = Role(
    "(owner|user|author|who|customer|email|annotator|human)( id| name| \\d+)*$",
    "^((first|last|full|family) )?name$|by$|assigned( to)?$",
)
_CATEGORIES = Role("type|task|split|criterion|language|difficulty|status|model|system|judge")
#: Ann Lee, A. Lee, Ann L., or Lee, Ann.
_LIKE_A_PERSON = re.compile(r"[^\W\d_]+[.,]?(?: [^\W\d_]+(?:['’-][^\W\d_]+)?\.?){1,2}")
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
    if profile(column).is_yes_or_no:
        return False
    is_an_id = column.name in study.schema.ids or any(map(_LIKE_AN_ID.search, values))
    return _PEOPLE.fits(column.name) or (
        role in ("slice", "skip") and (is_an_id or _holds_full_names(column))
    )


def _holds_full_names(column: Column) -> bool:
    """Whether most of its values are written as people's names are, under a name that is no category's."""
    values = column.categories.values
    like_names = sum(value.istitle() and bool(_LIKE_A_PERSON.fullmatch(value)) for value in values)
    return 2 * like_names > len(values) and not _CATEGORIES.fits(column.name)

"""A name as the concepts that it speaks of, so that `HumanJudgement` and `expert_verdict` are read alike."""

import re
from dataclasses import dataclass
from functools import lru_cache

from calc.columns.lexicon import CONCEPT_OF, FAMILY_OF, SYNONYMS

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_ENDING = re.compile(r"(?<=\w{3})(ness|ity|ty|ncy|nce|nt|cy|te|ed|ion|e|y|s)+$")
_LONGEST_NAME = 300  # a longer "name" is a passage of text, and slow to match


@dataclass(frozen=True)
class Name:
    """The name of a column, a file or a rater, read through the lexicon."""

    #: As written, in lower case. A phrase of the lexicon is one word.
    words: tuple[str, ...]
    #: The same, with one word standing for all its synonyms.
    terms: tuple[str, ...]
    #: Each word's concept, or the word itself if the lexicon lacks it, with spaces between.
    concepts: str

    def says(self, pattern: str) -> bool:
        """Whether a regular expression over whole concepts is found in the name."""
        return bool(pattern) and _compiled(pattern).search(self.concepts) is not None

    def places_without(self, pattern: str) -> tuple[int, ...]:
        """Where the terms stand whose concept is not one of the pattern's."""
        concepts = (CONCEPT_OF.get(term, term) for term in self.terms)
        return tuple(at for at, concept in enumerate(concepts) if not _compiled(pattern).fullmatch(concept))

    def without(self, pattern: str) -> tuple[str, ...]:
        """The terms whose concept is not one of the pattern's."""
        return tuple(self.terms[at] for at in self.places_without(pattern))


@lru_cache(maxsize=4096)
def read_name(text: str) -> Name:
    """Split a name into words, and look each one up."""
    found: list[str] = []
    for word in words(text):
        if found and f"{found[-1]} {word}" in CONCEPT_OF:
            word = f"{found.pop()} {word}"
        found.append(word)
    concepts = [CONCEPT_OF.get(word, word) for word in found]
    terms = tuple(
        concept if concept in SYNONYMS else word for word, concept in zip(found, concepts, strict=True)
    )
    if "gpt" not in concepts and model_family(text):  # as "o3" and "DeepSeek", which no one word shows
        concepts.insert(0, "gpt")
    return Name(tuple(found), terms, " ".join(concepts) or "unnamed")


def words(text: str) -> tuple[str, ...]:
    """The words of a name in lower case, split at punctuation, digits and changes of case."""
    return tuple(word.casefold() for word in _WORD.findall(text[:_LONGEST_NAME]))


def stem(term: str) -> str:
    """What "fluent" and "fluency" have in common."""
    return _ENDING.sub("", term)


def model_family(text: str) -> str | None:
    """The maker of the model that a text names, if any."""
    # Lower case first, or "DeepSeek" and "LLaMA" would fall apart.
    if re.match(r"o[134]\b", text.casefold()):
        return "OpenAI"
    return next((FAMILY_OF[w] for w in (*words(text.casefold()), *words(text)) if w in FAMILY_OF), None)


@lru_cache(maxsize=512)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")

"""The short hash in a tracker's ids, and in the fingerprints of a rubric and of typed counts."""

import hashlib
import json

DIGEST_LENGTH = 16


def digest(value: object) -> str:
    """The start of the SHA-256 of a value's JSON."""
    return digest_of_json(json.dumps(value))


def digest_of_json(text: str) -> str:
    """The same, for a value that is written out already."""
    return hashlib.sha256(text.encode()).hexdigest()[:DIGEST_LENGTH]

"""JSON, read through attributes. A subclass only declares its keys and their types."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, get_args, get_origin, get_type_hints

from judge_gap.views.view import Json


class Record:
    """One JSON object. Each key is an item, and an attribute that is None where the key is absent.

    An attribute ends in an underscore where a method has its key's name.
    """

    def __init__(self, json: Json) -> None:
        self._json = json

    def to_dict(self) -> Json:
        """A copy of it, as the command's `--format json` gives it."""
        return dict(_copied(self._json))

    def __getitem__(self, key: str) -> Any:
        keys = keys_of(type(self))
        return _wrapped(self._json[key], keys.get(key) or keys.get(f"{key}_"))

    def __contains__(self, key: str) -> bool:
        return key in self._json

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._json == self._json

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *keys_of(type(self))]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={self[key]!r}' for key in self._json)})"

    if not TYPE_CHECKING:  # or a type checker would pass every misspelt key
        __iter__ = None

        def __getattr__(self, key):
            if key not in keys_of(type(self)):
                raise AttributeError(f"{type(self).__name__} has no key {key!r}", name=key, obj=self)
            value = vars(self)[key] = self[own] if (own := key.removesuffix("_")) in self._json else None
            return value


#: The type of each key that a kind of record declares.
keys_of: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def _wrapped(value: Any, hint: Any) -> Any:
    if isinstance(hint, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    if isinstance(value, list):
        return [_wrapped(each, *get_args(hint) or [None]) for each in value]
    if not isinstance(value, dict) or hint in (None, Any):
        return _copied(value)
    if get_origin(hint) is dict:
        return {key: _wrapped(each, get_args(hint)[1]) for key, each in value.items()}
    return hint(value)


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    return list(map(_copied, value)) if isinstance(value, list) else value

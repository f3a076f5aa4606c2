"""The one cache: work is kept on the column, sheet or study that it is about, and is freed with it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])
#: Of one function on one subject, the results for this many sets of arguments are kept.
MOST_KEPT = 4
_UNKNOWN = object()


def remembered(compute: Function) -> Function:
    """Keep a function's latest results on its first argument. The others are hashable, or masks."""

    @wraps(compute)
    def recall(subject: object, *arguments: Any) -> Any:
        known = vars(subject).setdefault("_remembered", {}).setdefault(compute, {})
        key = tuple([each.tobytes() if isinstance(each, np.ndarray) else each for each in arguments])
        found = known.pop(key, _UNKNOWN)
        known[key] = found = compute(subject, *arguments) if found is _UNKNOWN else found
        if len(known) > MOST_KEPT:
            del known[next(iter(known))]
        return found

    return cast(Function, recall)

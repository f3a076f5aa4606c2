"""Python keywords to settings, and a question back to keywords."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, replace
from difflib import get_close_matches
from functools import partial
from typing import Any

from calc.errors import Refusal, Stop
from calc.settings import OPTIONS, Option, Settings, Typed
from judge_gap import calling
from judge_gap.rendering.display import printable

#: These hold one text, in which commas part several names.
_LISTING = ("judge", "sheet")
#: The command's options that are methods of a result here.
_METHODS = {
    "at_least": "require(at_least=…)",
    "at_most": "require(at_most=…)",
    "format": "to_dict(), to_markdown() or to_html()",
    "working": "to_markdown(working=True)",
}


class InPython:
    """Settings as they are written in a call."""

    def blank(self, setting: str) -> str:
        """A keyword with the outline of its value."""
        option = OPTIONS[setting]
        outlines = {"one": "…", "list": "[…]", "pairs": "{…: …}"}
        return f"{setting}={outlines[option.shape]}"

    def filled(self, typed: Mapping[str, Typed]) -> str:
        """Keywords with their values."""
        return ", ".join(f"{name}={_literal(_natural(OPTIONS[name], typed[name]))}" for name in typed)

    def choice(self, value: str) -> str:
        """A value in quotes."""
        return _literal(value)


@contextmanager
def worded_for_python() -> Iterator[None]:
    """Within this, a question names the keywords that settle it, and no traceback goes into the reader."""
    try:
        yield
    except Stop as stop:
        _, *others = (getattr(stop, field.name) for field in fields(stop))
        worded = type(stop)(printable(calling.worded(stop, InPython())), *others)
        # A notebook shows this in place of a screenful of traceback.
        vars(worded)["_render_traceback_"] = partial(list, [f"{type(stop).__name__}: {worded}"])
        raise worded from None


def settings_from(keywords: Mapping[str, Any], options: Mapping[str, Option], function: str) -> Settings:
    """Raises `TypeError` for a keyword that is not among `options`, and `ValueError` for a bad value."""
    # `pass` cannot be a keyword, so it and its two siblings go by the names of their settings too.
    names = {option.flag.replace("-", "_"): name for name, option in options.items()}
    names |= {name: name for name in options} | ({"pass_": names["pass"]} if "pass" in names else {})
    values: dict[str, Any] = {}
    for keyword, value in keywords.items():
        if keyword not in names:
            raise TypeError(f"{function}() has no keyword {keyword!r}. {_hint(keyword, options)}")
        if (name := names[keyword]) in values:
            raise TypeError(f"{function}() got {name!r} twice, once as {options[name].flag!r}.")
        if value is not None:
            try:
                values[name] = replace(options[name], flag=keyword).parse(_typed(name, value))
            except Refusal as refusal:
                raise ValueError(refusal.cause) from None
    return Settings(**{name: value for name, value in values.items() if value != ""})


def _hint(keyword: str, options: Mapping[str, Option]) -> str:
    if keyword in _METHODS:
        return f"Use the result's {_METHODS[keyword]}."
    if keyword in OPTIONS:
        return f"It belongs to {', '.join(OPTIONS[keyword].views) or 'the function that read the table'}."
    close = get_close_matches(keyword, options, 1)
    return f"Did you mean {close[0]!r}?" if close else f"It takes {', '.join(options)}."


def _typed(name: str, value: Any) -> Typed:
    """A Python value as the command's option would give it."""
    option = OPTIONS[name]
    if isinstance(value, Mapping):
        if option.shape == "pairs":
            pairs = [(str(key), text) for key, own in value.items() for text in _texts(own)]
            return option.spell(tuple(pairs))
        if option.shape == "list":
            return [f"{key}={text}" for key, own in value.items() for text in _texts(own)]
        if name == "held_out" and len(value) == 1:
            return [f"{key}={','.join(_texts(own))}" for key, own in value.items()]
    elif option.shape == "list":
        # No item at all is a choice of its own.
        return value.split(",") if isinstance(value, str) else _texts(value) or [""] * (name == "item")
    elif option.shape == "pairs":
        if all("=" in text for text in _texts(value)):
            return _texts(value)
        raise ValueError(
            f"“{name}” takes a dict, as {{{option.placeholder.replace('=', ': ')}}}, not {value!r}."
        )
    elif name in _LISTING or not _is_several(value):
        return ",".join(_texts(value))
    raise ValueError(f"“{name}” takes one value, not {value!r}.")


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _texts(value: Any) -> list[str]:
    return ["" if each is None else str(each) for each in (value if _is_several(value) else [value])]


def _natural(option: Option, typed: Typed) -> Any:
    """The Python value that gives a setting. It is the reverse of `_typed`."""
    if option.shape == "pairs":
        found: dict[str, list[Any]] = {}
        for key, text in option.parse(typed):
            found.setdefault(key, []).append(_converted(option, text))
        return {key: values if values[1:] else values[0] for key, values in found.items()}
    values = [_converted(option, text) for text in ([typed] if isinstance(typed, str) else typed)]
    is_one_name = option.shape == "list" and isinstance(typed, str) and "," not in typed
    return values[-1] if option.shape == "one" or is_one_name else values


def _converted(option: Option, text: str) -> Any:
    value = option.convert(text)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _literal(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)  # of texts and numbers, JSON is Python in double quotes

"""What the build writes: the one document, with the example answered and the reference pages inside it."""

from typing import Any

from judge_gap import bridge, reference
from judge_gap.rendering.listings import SECTIONS
from judge_gap.rendering.render import PAGE, render
from judge_gap.serving.request import Request

#: Pages that need no Python, by address.
REFERENCE = {"spec": "Spec", "biases": "Judge biases", "thresholds": "Thresholds"}


def index(manifest: dict[str, Any], policy: str) -> str:
    """The HTML of the page, for the files in `manifest` and under the security `policy`."""
    example = bridge.show(Request("gap", example=True))["html"]
    page = {"manifest": manifest, "policy": policy, "example": example, "reference": REFERENCE}
    return str(render("pages/index", PAGE, sections=SECTIONS, **page, **reference.context()))


def stylesheet() -> str:
    """The CSS of a result, for every view."""
    return str(render("styles", PAGE))

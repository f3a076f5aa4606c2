"""What the navigation says of each view. `site/shell/navigation.js` asks once a result is on show."""

from collections.abc import Sequence
from time import monotonic

from judge_gap.serving.request import Request
from judge_gap.views.applying import why_idle

#: The page's other requests wait about this long, or for one view.
STEP_SECONDS = 0.05


def idle_views(request: Request, names: Sequence[str]) -> dict[str, str | None]:
    """For as many of the views as one step reaches, why each has nothing to say, or None if it has."""
    found: dict[str, str | None] = {}
    link, until = request.shared, monotonic() + STEP_SECONDS
    for name in names:
        if link and not link.has_inputs_for(name):
            found[name] = None if name in link.tallies else "The link does not hold it."
        else:
            found[name] = None if name == "report" else why_idle(name, request.work())
        if monotonic() > until:
            break
    return found

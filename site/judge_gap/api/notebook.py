"""A result among other things: its headline for a console, and its HTML for a notebook."""

import re
from dataclasses import replace
from functools import cache

from markupsafe import Markup

from calc.sampling import labelled
from judge_gap.rendering.display import plural, printable
from judge_gap.rendering.listings import LISTINGS
from judge_gap.rendering.render import DOCUMENT, render, render_lazily
from judge_gap.views.answer import Answer

NOTEBOOK = replace(DOCUMENT, names_options=False)
MOST_ROWS_SHOWN = 10
#: It matches the result's outer element, and weighs as much as an id, which no notebook's rules do.
SCOPE = ":is(.judge-gap,#j)"
#: How JupyterLab, Notebook and nbconvert, VS Code and Colab say that their theme is dark.
DARK = ':is([data-jp-theme-light="false"], .vscode-dark, [theme="dark"])'
_ANSWER = re.compile(r'<p class="answer".*?</p>', re.DOTALL)
# A notebook that is not trusted drops the styles, and so shows the headline. The two odd classes keep MathJax
# from reading users' dollar signs as formulas.
_FRAGMENT = Markup(
    '<div class="judge-gap tex2jax_ignore mathjax_ignore"><style>{styles}</style>'
    '<p class="unstyled">{headline}</p><div class="styled" style="display: none">{body}</div></div>'
)
_MORE = Markup('<p class="note"><code>.rows()</code> gives these and {} more.</p>')
_HOW_CHOSEN = Markup(
    '<p class="note">Say how the labelled rows were chosen with <code>labels_chosen=</code>.</p>'
)
#: Undoes the notebook's rules. Within a chart, that would undo its attributes too.
_BEFORE = ":root { all: initial; display: block; } :where(:not(svg, svg *)) { all: revert; }"
_AFTER = """
:root { box-sizing: border-box; max-width: 52rem; padding: 0.4rem 1rem; color-scheme: light; }
@media screen and (prefers-color-scheme: dark) { :root { color-scheme: dark; } }
.styled { display: block !important; }
.unstyled, .anchor-link, .jp-InternalAnchorLink { display: none; }
"""


def headline(found: Answer) -> str:
    """The answer that a view opens with, as plain text. A report's is that of its first view."""
    if found.name == "report":
        answers = found.result.answers
        opening = f"{LISTINGS['report'].question} ({', '.join(answers) or 'no view applies'})."
        return " ".join([opening, *map(headline, list(answers.values())[:1])])
    text = ""
    # What follows the answer, such as the search for phrases, may take far longer.
    for piece in render_lazily(found.name, NOTEBOOK, **found.variables(Markup())):
        text += str(piece)
        if answer := _ANSWER.search(text):
            return printable(Markup(answer[0]).striptags())
    raise LookupError(f"The view {found.name} has no answer")


def fragment(found: Answer, headline: str) -> str:
    """The page's result, with styles that reach nothing outside it. Without them only the headline shows."""
    cards = found.context.get("cards", ())
    shown = replace(found, context=found.context | {"cards": cards[:MOST_ROWS_SHOWN]})
    body = shown.render(NOTEBOOK)
    if more := len(cards[MOST_ROWS_SHOWN:]):
        body += _MORE.format(plural(more, "row"))
    if (study := found.study) and labelled.sample(study) and study.selection.chosen == "unknown":
        body += _HOW_CHOSEN
    return str(_FRAGMENT.format(styles=Markup(_styles()), headline=headline, body=body))


@cache
def _styles() -> str:
    """The page's styles, each rule confined to `SCOPE`, and dark when the notebook is, not the system."""
    css = f"{_BEFORE}{render('styles', NOTEBOOK)}{_AFTER}"
    css = re.sub(r"/\*.*?\*/|@page\s*\{[^}]*\}", "", css, flags=re.DOTALL)
    css = re.sub(r"(\d*\.?\d+)rem\b", lambda size: f"{16 * float(size[1]):g}px", css)  # rem is the notebook's
    css = re.sub(r"(?<![^{}])([^{}@]+)(?=\{)", lambda rule: _confined(rule[1]), " ".join(css.split()))
    return re.sub(r"@media[^{]*prefers-color-scheme: dark\) \{([^}]*\}) \}", rf"{DARK} \1", css)


def _confined(selectors: str) -> str:
    def confined(selector: str) -> str:
        within, is_root = re.subn(r"^(:root|html|body)(?![\w-])", SCOPE, selector.strip())
        return within if is_root else f"{SCOPE} {within}"

    return ",".join(map(confined, re.split(r",(?![^(]*\))", selectors)))

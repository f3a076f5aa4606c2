"""The `judge-gap` command: a thin layer over the functions that the page calls."""

import argparse
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from calc.errors import Refusal, Stop
from calc.read import limits
from calc.settings import OPTIONS, Settings, Typed
from judge_gap import calling
from judge_gap.inputs.work import Work
from judge_gap.progress_line import progress_on
from judge_gap.rendering.display import printable
from judge_gap.rendering.listings import LISTINGS
from judge_gap.views import load_view
from judge_gap.views.answer import for_view
from judge_gap.views.output import FORMATS, output

RESULT, BOUND_NOT_MET, STOPPED = 0, 1, 2


class InShell:
    """Settings as they are typed in a shell."""

    def blank(self, setting: str) -> str:
        """An option with a placeholder for its value."""
        return f"--{OPTIONS[setting].flag} {OPTIONS[setting].placeholder}"

    def filled(self, typed: Mapping[str, Typed]) -> str:
        """Options with their values, quoted where a shell needs it."""
        options = []
        for name, value in typed.items():
            option = OPTIONS[name]
            texts = (
                map("=".join, option.parse(value))
                if option.shape == "pairs"
                else [value if isinstance(value, str) else ",".join(value)]
            )
            options += [
                f"--{option.flag}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}" for text in texts
            ]
        return " ".join(options)

    def choice(self, value: str) -> str:
        """A value as it is."""
        return value


def main(argv: Sequence[str] | None = None) -> int:
    """Print the view that the arguments ask for. The exit status tells a result, an unmet bound or a stop."""
    words = sys.argv[1:] if argv is None else argv
    view = _views_parser().parse_args(words[:1]).view
    try:
        return _answer(view, _parser(view).parse_intermixed_args(words[1:]))
    except Stop as stop:
        _tell(calling.worded(stop, InShell()))
        return STOPPED


def _answer(view: str, arguments: argparse.Namespace) -> int:
    chosen = load_view(view).gate
    if not (chosen and (bounds := chosen.bounds(arguments.at_least, arguments.at_most))):
        with progress_on(sys.stderr):
            text = output(view, _work(view, arguments), arguments.format, working=arguments.working)
        _write(text, arguments)
        return RESULT
    from judge_gap.views import gate  # a view without a gate does not load it

    with progress_on(sys.stderr):
        work = _work(view, arguments)
        checks = chosen.check(for_view(view, work), bounds)
        more = {"gate": list(map(gate.as_json, checks))}
        text = output(view, work, arguments.format, working=arguments.working, more=more)
    _write(text, arguments)
    for check in checks:
        _tell(gate.in_words(check, InShell().filled({"unanswered": "ignore"})))
    return RESULT if all(check.met for check in checks) else BOUND_NOT_MET


def _write(text: str, arguments: argparse.Namespace) -> None:
    """Markdown on a terminal is in the terminal's encoding. All else is UTF-8, as a file must be."""
    if arguments.format == "markdown" and sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()


def _tell(message: str) -> None:
    print(f"judge-gap: {printable(message)}", file=sys.stderr)


def _views_parser() -> argparse.ArgumentParser:
    """For the first argument alone, so that only the chosen view's options are ever built."""
    views = {name: listing.question for name, listing in LISTINGS.items() if listing.is_command}
    parser = argparse.ArgumentParser(
        prog="judge-gap",
        usage="%(prog)s [-h] VIEW ...",
        description="How far a language-model judge is from human labels, and why.",
        epilog="views:\n" + "\n".join(f"  {name:<12} {question}" for name, question in views.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("view", metavar="VIEW", choices=views, help="judge-gap VIEW --help lists its options")
    return parser


def _parser(view: str) -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(
        prog=f"judge-gap {view}",
        usage="%(prog)s [FILE ...] [OPTION ...]",
        description=LISTINGS[view].question,
        allow_abbrev=False,
    )
    order = "the rubric, then any tables" if view == "lint" else "tables, the judges' first"
    command.add_argument("files", nargs="*", metavar="FILE", help=f"{order}; - is standard input")
    formats = [*FORMATS, *["csv"] * (view in calling.WITH_CSV)]
    command.add_argument("--format", choices=formats, default="markdown")
    if use := calling.RUBRIC_USES.get(view):
        command.add_argument("--rubric", metavar="FILE", help=f"the judge's rubric, {use}")
    if view == "report":
        command.set_defaults(working=True)
    else:
        command.add_argument("--working", action="store_true", help="print the working under each figure")
    if gate := load_view(view).gate:
        for side, more in (("least", f"KEY is one of {', '.join(gate.ranges)}"), ("most", "both may repeat")):
            wanted = f"exit with 1 unless the whole interval of KEY is at {side} X; {more}"
            command.add_argument(f"--at-{side}", action="append", default=[], metavar="KEY=X", help=wanted)
    for setting, option in calling.options_of(view).items():
        command.add_argument(
            f"--{option.flag}", dest=setting, action="append", metavar=option.placeholder, help=option.help
        )
    return command


def _work(view: str, arguments: argparse.Namespace) -> Work:
    typed = {
        name: ",".join(texts).split(",") if option.shape == "list" else texts
        for name, option in OPTIONS.items()
        if (texts := getattr(arguments, name, None))
    }
    paths = list(arguments.files)
    if bool(paths) == ("counts" in typed):
        raise Refusal(
            "Give files or --counts, not both." if paths else "Name a file, or - for standard input."
        )
    rubric_path = paths.pop(0) if view == "lint" else getattr(arguments, "rubric", None)
    settings = Settings.parse(typed)
    rubric = calling.text_in(_bytes(rubric_path), settings.encoding) if rubric_path else ""
    sources = tuple(calling.table_in(Path(path).name, _bytes(path), settings.encoding) for path in paths)
    return Work(sources, settings, rubric)


def _bytes(path: str) -> bytes:
    return sys.stdin.buffer.read(limits.MAX_BYTES + 1) if path == "-" else calling.read_bytes(Path(path))

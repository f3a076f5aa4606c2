"""Run the product in the order in which a visit needs it, and write to `output` what each stage adds."""

import ast
import gc
import marshal
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import ClassVar


def local_imports(tree: ast.AST) -> list[ast.stmt]:
    """What the functions of a module import when they run."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return [
        node
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]


def check_nothing_is_left_out(module: str, names: dict[str, object], tree: ast.AST) -> None:
    """Fail now, and not on some rare path in a browser, if a module of ours relies on a stand-in."""
    used = names | {
        f"np.{node.attr}": getattr(import_module("numpy"), node.attr)
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in ("np", "numpy")
    }
    for name, value in used.items():
        if isinstance(value, ModuleType | type) and "IS_LEFT_OUT" in dir(value):
            raise ImportError(f"{module} uses {name}, which site/pack/library.py leaves out")


def import_whole(name: str, source: bytes, later: list[str]) -> None:
    """Import a module, and what its functions would import, but for what a `later` stage brings."""
    module, tree = import_module(name), ast.parse(source)
    names = vars(module).copy()
    for statement in local_imports(tree):
        try:
            exec(compile(ast.Module([statement], []), name, "exec"), names)
        except ModuleNotFoundError as error:
            if error.name not in later:
                raise
    check_nothing_is_left_out(name, names, tree)


def answer_pastes() -> None:
    """The example, two biases in items labelled in part, two judges' scores to ask about, and no table."""
    import_module("warm_up").text()
    bridge, example = import_module("judge_gap.bridge"), import_module("judge_gap.examples").example("gap")
    scores = "judge_a,judge_b,human\n" + "1,2,no\n3,1,no\n4,5,yes\n5,4,yes\n" * 5
    rows = "1,0,law,en\n1,0,law,de\n1,0,code,en\n0,0,code,de\n1,1,code,de\n0,1,code,de\n1,,law,en\n"
    numbered = (f"{at // 4},{row}" for at, row in enumerate(rows.splitlines(keepends=True) * 50))
    biases = "qid,judge,human,topic,language\n" + "".join(numbered)
    for text in (example.table, biases, scores, "a,b\nx,y\n"):
        bridge.add_text("paste", "table", text)
        bridge.handle('{"operation": "show", "about": {"view": "gap", "sources": ["paste"]}, "details": {}}')
    # Another table's names would lead to other patterns, each compiled when it is first needed.
    roles, name = import_module("calc.columns.roles"), import_module("calc.columns.names").read_name("")
    for role in (each for each in gc.get_objects() if type(each) is roles.Role):
        for pattern in (role.pattern, role.unless, *role.named):
            name.says(pattern)


def render_examples() -> None:
    """numpy and Jinja import some things only when they are used."""
    for view in import_module("judge_gap.rendering.listings").LISTINGS:
        request = import_module("judge_gap.serving.request").Request(view, example=True)
        import_module("judge_gap.bridge").show(request)


def decode_every_encoding() -> None:
    """Python imports a codec, and chardet a part of itself, only when it is used."""
    encodings = import_module("judge_gap.inputs.encodings")
    for name in (*encodings.UNICODE, *encodings.CODE_PAGES):
        import_module("judge_gap.files").decode("Grüße, да, 日本語, 한국어".encode(name, "replace") * 20)


USES = {"first answer": answer_pastes, "views": render_examples, "text": decode_every_encoding}


def stages(
    sources: dict[str, bytes], for_files: dict[str, tuple[str, ...]], rare: list[str]
) -> Iterator[str]:
    """Run each stage, and then yield its name."""
    yield "start"
    later = [name for modules in for_files.values() for name in modules]
    # None makes a module unimportable.
    sys.modules.update(dict.fromkeys(later))  # type: ignore[arg-type]
    for name in rare:
        import_module(name)
    for stage, modules in ({"first answer": (), "views": sources.keys() - later} | for_files).items():
        for name in set(modules) & set(later):
            later.remove(name)
            del sys.modules[name]
        for name in sorted(sources.keys() & modules):
            import_whole(name, sources[name], later)
        if stage in USES and "judge_gap.bridge" in sources:
            USES[stage]()
        yield stage


class Watched(dict[str, bytes]):
    """The importer's bytecode, noting what is read. Jinja's templates never stay in `sys.modules`."""

    read: ClassVar[set[str]] = set()

    def __getitem__(self, path: str) -> bytes:
        self.read.add(path)
        return super().__getitem__(path)


def loaded_files() -> set[str]:
    # A frozen module has a __file__ too, but Python never reads it.
    modules = [module for module in list(sys.modules.values()) if module]
    return Watched.read | {str(getattr(module.__spec__, "origin", "")) for module in modules}


if __name__ == "__main__":
    packages, *plan = marshal.loads(Path("input").read_bytes())
    bundles = import_module("sitecustomize")
    bundles.mount(packages)
    vars(bundles)["bytecode"] = Watched(bundles.bytecode)
    found, before = {}, set[str]()
    for stage in stages(*plan):
        found[stage] = sorted(loaded_files() - before), import_module("precompiled").record()
        before = loaded_files()
    Path("output").write_bytes(marshal.dumps(found, 2))

"""The licences of all that the site ships, as one text."""

import json
from collections.abc import Iterator
from pathlib import PurePosixPath

from pack.cache import PACK, Files, read_files
from pack.parts import npm_package, unzip, wheels

RULE = "=" * 79
NOTICES = PACK / "notices"
SHARED = NOTICES / "several"  # the texts that notices refer to
LICENCES_FOLDER = ".dist-info/licenses/"


def licences() -> str:
    sections = [*_pyodide(), *(section for name in wheels() for section in _wheel(name))]
    sections += (
        _section(name.removesuffix(".txt"), text.decode()) for name, text in read_files(SHARED).items()
    )
    return "\n\n".join(["This site ships the software below, under these licences.", *sections]) + "\n"


def components(wheel: Files) -> list[tuple[str, str, str]]:
    """The name, version and licence of all that a wheel's bill of materials says it needs."""
    return [
        (part["name"], part["version"], " ".join(licence["expression"].split()))
        for path, content in wheel.items()
        if path.endswith(".cyclonedx.json")
        for part in json.loads(content)["components"]
        if part["scope"] == "required"
        for licence in part["licenses"]
    ]


def _section(title: str, text: str) -> str:
    return f"{RULE}\n{title}\n{RULE}\n\n{text.strip()}"


def _pyodide() -> Iterator[str]:
    package = json.loads((npm_package("pyodide") / "package.json").read_bytes())
    yield _section(
        f"Pyodide {package['version']}",
        f"Licence: {package['license']}, whose full text stands at the end.\nSource: {package['homepage']}",
    )
    yield from _notices("Pyodide")


def _wheel(name: str) -> Iterator[str]:
    archive = wheels()[name]
    files, release = unzip(archive), f"{name} {archive.name.split('-')[1]}"
    for path, text in files.items():
        if LICENCES_FOLDER in path:
            yield _section(f"{release}: {path.split(LICENCES_FOLDER)[-1]}", text.decode())
    if parts := components(files):
        lines = (f"{part:20} {version:8} {licence}" for part, version, licence in parts)
        yield _section(f"{release}: built from", "\n".join(lines))
    yield from _notices(name)


def _notices(package: str) -> Iterator[str]:
    """For what is built into a package that carries no licence file for it."""
    for name, text in read_files(NOTICES / package).items():
        yield _section(f"In {package}: {PurePosixPath(name).stem}", text.decode())

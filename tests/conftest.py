import json
from dataclasses import dataclass

import pytest

from judge_gap.cli import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def command(capsys, tmp_path):
    """Runs `judge-gap`. An argument that holds a line break is saved as a file, and stands for its path."""

    def run(*arguments):
        words = []
        for at, argument in enumerate(map(str, arguments)):
            if "\n" in argument:
                (path := tmp_path / f"file{at}.csv").write_bytes(argument.encode())
            words.append(str(path) if "\n" in argument else argument)
        return Outcome(main(words), *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The folder of a fresh build. It is not `dist/`, so tests never disturb a running server."""
    from pack.assemble import build_site

    folder = tmp_path_factory.mktemp("site") / "judge-gap (1)"
    build_site(folder)
    return folder

"""Put into the wheel what the command would compile on every run: templates, patterns and classes."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Compiled(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # the sources are at hand
        sys.path[:0] = [self.root, str(Path(self.root, "site"))]
        from pack.cache import write_files
        from pack.product import compiled_templates

        self.scratch = tempfile.TemporaryDirectory()  # lasts as long as the build does
        write_files(Path(self.scratch.name), compiled_templates())
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "JUDGE_GAP_PRECOMPILED": "1"}
        recorder = [sys.executable, "-m", "pack.recorder", self.scratch.name]
        subprocess.run(recorder, env=environment, stdout=subprocess.DEVNULL, check=True)
        build_data["force_include"][self.scratch.name] = "judge_gap/compiled"

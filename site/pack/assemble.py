"""Put the page, the shell and the runtime together as a static site."""

import json
import shutil
from pathlib import Path
from typing import Any

from judge_gap.pages import index, stylesheet
from pack import product, scripts
from pack.cache import DIST, Files, digest, under, write_files
from pack.licences import licences
from pack.policy import POLICY
from pack.runtime import Part, build_runtime

SERVICE_WORKER = "service-worker.js"

Manifest = dict[str, Any]


def build_site(target: Path = DIST) -> Manifest:
    """Write the site to `target`, in place of whatever was there."""
    shell = scripts.shell() | {"paper.css": stylesheet().encode()}
    service_worker = shell.pop(SERVICE_WORKER, b"")
    files, manifest = assets(product.sources(), shell)
    files["licences.txt"] = licences().encode()

    # The page holds the version and the version covers the page, so hash a draft that lacks it.
    draft = {"index.html": index(manifest | {"version": ""}, POLICY).encode(), SERVICE_WORKER: service_worker}
    manifest["version"] = digest(files | draft)
    files["index.html"] = index(manifest, POLICY).encode()
    files["manifest.json"] = json.dumps(manifest, indent=1).encode()
    if service_worker:
        listing = manifest | {"files": sorted([*files, SERVICE_WORKER])}
        files[SERVICE_WORKER] = f"const MANIFEST = {json.dumps(listing)};\n".encode() + service_worker

    if target.exists():
        shutil.rmtree(target)
    write_files(target, files)
    return manifest


def assets(sources: Files, shell: Files) -> tuple[Files, Manifest]:
    """Every content-hashed file by its path, and the manifest that says which is which."""
    runtime = build_runtime(sources)
    folders: dict[str, Files] = {"shell": shell}
    for part in [*runtime.core.values(), *runtime.extras.values()]:
        folders.setdefault(part.folder, {})[part.name] = part.content
    places = {folder: f"assets/{digest(files)}" for folder, files in folders.items()}

    def listed(parts: dict[str, Part]) -> Manifest:
        return {
            key: {"path": f"{places[part.folder]}/{part.name}", "bytes": len(part.content)}
            for key, part in parts.items()
        }

    manifest = {
        "shell": f"{places['shell']}/",
        "core": listed(runtime.core),
        "extras": listed(runtime.extras),
        "lockInfo": runtime.lock_info,
    }
    placed = [under(places[folder], files) for folder, files in folders.items()]
    return {path: content for files in placed for path, content in files.items()}, manifest

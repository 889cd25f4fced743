"""Whether the catalog is current, told without opening it: a DuckDB shell may hold it locked."""

import hashlib
import json
from importlib import resources
from typing import Any

from .. import __version__
from .folder import Folder, sha256
from .manifest import Manifest

# The files of queries/, in the order that the catalog runs them.
SCRIPTS = (
    "derived.sql",
    "tables.sql",
    "positions.sql",
    "state_value.sql",
    "widget.sql",
    "advise.sql",
    "explain.sql",
    "adversary.sql",
    "strategy.sql",
    "batches.sql",
    "odds.sql",
    "stats.sql",
    "verify.sql",
)


def stamp_for(folder: Folder, manifests: list[Manifest]) -> dict[str, Any]:
    """Describe the catalog that is now in the folder, on the word that it was made from these manifests."""
    scripts = [resources.files("rollbook.queries").joinpath(script).read_text("utf-8") for script in SCRIPTS]
    inputs = [__version__, str(folder.tables), *scripts, *(manifest.to_json() for manifest in manifests)]
    return {
        "inputs_sha256": hashlib.sha256(json.dumps(inputs).encode()).hexdigest(),
        "catalog_sha256": sha256(folder.catalog) if folder.catalog.is_file() else None,
        "checked": {
            f"{manifest.name}/{file.name}": folder.path(manifest.name, file).stat().st_mtime_ns
            for manifest in manifests
            for file in manifest.files
        },
    }

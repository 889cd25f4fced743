"""The page's own files, which both the server and a site hand out."""

import json
from pathlib import Path

STATIC = Path(__file__).parent / "web/static"
LANGUAGES = "languages"  # the folder of the catalogues


def config(version: str = "") -> bytes:
    """Return config.js. Only a static site has a version."""
    languages = sorted(file.stem for file in (STATIC / LANGUAGES).glob("*.json"))
    constants = {"OFFLINE": bool(version), "LANGUAGES": languages, "VERSION": version}
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items()).encode()

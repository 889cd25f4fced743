"""The page's own files, which both the server and a site hand out."""

import json
from pathlib import Path

STATIC = Path(__file__).parent / "web/static"
LANGUAGES = "languages"  # the folder of the catalogues


def config(offline: bool) -> bytes:
    """Return config.js."""
    languages = sorted(file.stem for file in (STATIC / LANGUAGES).glob("*.json"))
    return (
        f"export const OFFLINE = {json.dumps(offline)};\nexport const LANGUAGES = {json.dumps(languages)};\n".encode()
    )

"""Which rollbook this is. Checkouts of different commits can have one version, so the code itself counts too."""

import hashlib
from functools import cache
from pathlib import Path

from . import __version__


@cache
def this_release() -> str:
    sources = sorted(path.read_text("utf-8") for path in Path(__file__).parent.rglob("*.py"))
    return f"{__version__} ({hashlib.sha256(''.join(sources).encode()).hexdigest()[:8]})"

"""The page as static files: the page, and for each game its rules and its values."""

import gzip
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import InputError, cause_of
from .files.paths import Destination
from .game.scorekeeping import game_rules
from .page import STATIC, config
from .results import as_json
from .rules.game import Game
from .valuers.valuer import Valuer

SCALE = 1024  # a site's values are rounded to this share of a point, and so are off by under 0.0005
SERVED_SCALE = 2**32  # a server's are as good as exact, and take three times the bytes
MOST_VALUES = 4_000_000  # of one game: 8 MB to download, and what a phone unpacks in about a second
BYTES_PER_VALUE = 2  # roughly, once packed
KEPT_AT_ONCE = 1_650_000  # bytes of a first visit; the games beyond it are kept when they are first played
LISTING = "site.json"
WORKER = "offline.js"
CONFIG = "config.js"

Files = dict[str, bytes]  # by their paths within the site


@dataclass(frozen=True)
class SiteGame:
    game: str
    bytes: int


@dataclass(frozen=True)
class Site:
    """What `Book.site` wrote."""

    dir: str
    games: list[SiteGame]  # the first is the one that the page starts with
    first_visit_bytes: int
    warnings: list[str] | None = None  # the games that were left out


def size_problem(valuer: Valuer) -> str | None:
    """Say that a game is too large for a phone, if it is. This reads none of its values."""
    count = valuer.count_for_the_page()
    if count <= MOST_VALUES:
        return None
    size = f"{count:,} values, about {count * BYTES_PER_VALUE / 1e6:,.0f} MB"
    return f"{valuer.game.name} is too large for a site: it has {size}, and the limit is {MOST_VALUES:,} values."


def write_site(folder: Path, games: Sequence[Valuer], protected: Sequence[Path], left_out: list[str]) -> Site:
    earlier = _earlier_files(folder)
    Destination(folder / LISTING, protected)  # refuses a place among the tables
    by_game = {valuer.game.name: _game_files(valuer) for valuer in games}
    page = _page_files()
    listing = {
        "default": games[0].game.name,
        "games": [_listed(each.game) for each in games],
        "files": sorted([*page, *(path for files in by_game.values() for path in files)]),
    }
    page[LISTING] = json.dumps(listing).encode()

    everything = page | {path: data for files in by_game.values() for path, data in files.items()}
    version = hashlib.sha256(_compact(_checksums(everything))).hexdigest()[:16]
    everything[CONFIG] = page[CONFIG] = config(version)

    first_visit = page | by_game[games[0].game.name]
    for files in by_game.values():
        if _size(first_visit | files) <= KEPT_AT_ONCE:
            first_visit |= files
    everything[WORKER] = first_visit[WORKER] = _worker(version, everything, list(first_visit))
    _replace_files(folder, everything, earlier, protected)
    sizes = [SiteGame(name, _size(files)) for name, files in by_game.items()]
    return Site(str(folder), sizes, _size(first_visit), left_out or None)


def _listed(game: Game) -> dict[str, object]:
    return {"game": game.name, "title": game.label, "titles": dict(game.titles), "built": True, "max_target": None}


def _checksums(files: Files) -> dict[str, str]:
    return {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}


def _worker(version: str, files: Files, first_visit: list[str]) -> bytes:
    """Return the service worker, with the list of what it keeps in front. Any change to the site changes it."""
    checksums = _checksums(files)
    del checksums[WORKER]
    kept = {"version": version, "files": [path for path in first_visit if path != WORKER], "checksums": checksums}
    return b"self.KEPT = " + _compact(kept) + b";\n" + files[WORKER]


def _size(files: Files) -> int:
    return sum(map(len, files.values()))


def _page_files() -> Files:
    files = {file.relative_to(STATIC).as_posix(): _with_fixed_line_ends(file) for file in STATIC.rglob("*.*")}
    return dict(sorted(files.items()))


def _with_fixed_line_ends(file: Path) -> bytes:
    """Git converts CRLF when a site is published through it, and the files would then fail their checksums."""
    return file.read_bytes() if file.suffix == ".png" else file.read_text("utf-8").encode()


def _game_files(valuer: Valuer) -> Files:
    return {
        f"games/{valuer.game.name}.json": _compact(as_json(game_rules(valuer.rules))),
        f"games/{valuer.game.name}.bin": _packed_values(valuer, SCALE, compression=9),
    }


def served_values(valuer: Valuer) -> bytes:
    """Return a game's values for a served page, or nothing if it is too large. The page then asks for each position."""
    return b"" if size_problem(valuer) else _packed_values(valuer, SERVED_SCALE, compression=1)


def _packed_values(valuer: Valuer, scale: int, compression: int) -> bytes:
    return gzip.compress(_compact(valuer.for_the_page(scale)), compression, mtime=0)


def _compact(document: object) -> bytes:
    return json.dumps(document, separators=(",", ":")).encode()


def _earlier_files(folder: Path) -> set[str]:
    """Return the files of the site that is in a folder, if there is one."""
    try:
        return {*json.loads((folder / LISTING).read_bytes())["files"], LISTING}
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def _replace_files(folder: Path, files: Files, earlier: set[str], protected: Sequence[Path]) -> None:
    """Write the files, and remove an earlier site's others. Nobody else's file is touched."""
    for path in files:
        if (folder / path).exists() and path not in earlier:
            raise InputError(
                f"{folder / path} is not from a rollbook site, and would be replaced. Choose another folder."
            )
    try:
        listing_first = sorted(files, key=lambda path: path != LISTING)  # so a site that is cut short is known for ours
        for path in listing_first:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            with Destination(folder / path, protected).draft() as draft:
                draft.write_bytes(files[path])
        for path in earlier - files.keys():
            if (folder / path).resolve().is_relative_to(folder.resolve()):
                (folder / path).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {folder}: {cause_of(error)}") from None

"""Which game each row of a log belongs to, and who played it."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from ..files.sheets import Row
from ..game.match import Match
from ..text import from_text
from .for_winning import GoalVerdict

ONLY_GAME = "1"  # the id of the game in a log without ids

ID_COLUMNS = (
    *("id", "game_id", "id_game", "game_no", "game_nr", "game_number", "game_index"),
    *("match", "match_id", "id_match", "session", "session_id", "game"),
)
PERSON_COLUMNS = (
    *("player", "player_id", "id_player", "player_name", "name", "who", "current_player", "active_player"),
    *("user", "user_id", "username", "spieler", "spelare", "spiller", "speler", "jugador", "joueur"),
)
TEAM_COLUMNS = ("team",)
SEAT_COLUMNS = ("seat", "player_no", "player_nr", "player_number", "player_index", "player_idx")
NAMING = (*ID_COLUMNS, *PERSON_COLUMNS, *TEAM_COLUMNS, *SEAT_COLUMNS)  # together these tell a log's games apart

Key = tuple[str, ...]  # a row's cells in the NAMING columns that its log has


@dataclass
class LoggedGame:
    id: str
    match: Match
    player: str = ""
    date: datetime | None = None
    table: Hashable = None  # the same for games that were played against each other
    aided: set[int] = field(default_factory=set)  # the places in its history of decisions that were hinted or undone
    for_a_goal: dict[int, GoalVerdict] = field(default_factory=dict)  # by such places


@dataclass
class GameSoFar:
    """A game while its log is being read."""

    game: LoggedGame
    key: Key
    number: int  # from 1, among the games of its key
    first_line: int
    date: str = ""  # as it is written
    has_own_date: bool = False
    has_final_dice: bool | None = None  # whether it has only each turn's last roll; None until its first decision

    def note_date(self, date: str, is_its_own: bool) -> None:
        """The first date in one of its rows counts, and without any, the one above it."""
        if not self.has_own_date and (is_its_own or not self.date):
            self.date = date
            self.has_own_date = is_its_own


def keyed(rows: Iterable[Row], naming: Sequence[str]) -> Iterator[tuple[Key, str, Row]]:
    """Yield each row with its key and its date.

    An empty cell there repeats the one above, which may be in a heading with nothing else in it.
    """
    above = dict.fromkeys(naming, "")
    date = ""
    for row in rows:
        for column in naming:
            above[column] = _name_in(row.cells[column]) or above[column]
        date = row.cells.get("date") or date
        yield tuple(cell or ONLY_GAME for cell in above.values()), date, row


@lru_cache(100)
def _name_in(cell: str) -> str:
    return from_text(unicodedata.normalize("NFC", cell))


@lru_cache(100)
def caseless(key: Key) -> Key:
    """`ANN` and `Ann` are one player."""
    return tuple(cell.casefold() for cell in key)


def name_games(games: Sequence[GameSoFar], naming: Sequence[str]) -> None:
    """Give each game its id, its player and its table. Its date must be read already."""
    keys = dict.fromkeys(so_far.key for so_far in games)
    names = _shortest_names(keys)
    player_places = _places_of_the_player(keys, naming)
    id_places = [place for place, column in enumerate(naming) if column in ID_COLUMNS]

    sittings: Counter[Hashable] = Counter()
    for so_far in games:
        game = so_far.game
        if so_far.key:
            game.id = names[so_far.key] + (f" #{so_far.number}" if so_far.number > 1 else "")
        else:
            game.id = str(so_far.number)
        game.player = " / ".join(so_far.key[place] for place in player_places)

        # Those who share an id and a day play their first games against each other, then their second, and so on.
        occasion = (*(so_far.key[place] for place in id_places), game.date.date() if game.date else so_far.date)
        sittings[occasion, game.player.casefold()] += 1
        game.table = occasion, sittings[occasion, game.player.casefold()]


def _shortest_names(keys: Collection[Key]) -> dict[Key, str]:
    """Name the keys in the shortest way that tells them apart."""
    by_first_cell = ["".join(key[:1]) for key in keys]
    by_every_cell = [" / ".join(key) for key in keys]
    quoted = [repr(key) for key in keys]  # for cells with slashes of their own
    names = next(names for names in (by_first_cell, by_every_cell, quoted) if len(set(names)) == len(names))
    return dict(zip(keys, names, strict=True))


def _places_of_the_player(keys: Collection[Key], naming: Sequence[str]) -> list[int]:
    """Return the places in a key that name its player. A team or a seat does so only where nothing better does."""
    tiers = [
        [place for place, column in enumerate(naming) if column in columns]
        for columns in (PERSON_COLUMNS, TEAM_COLUMNS, SEAT_COLUMNS)
    ]
    filled_in = [[place for place in tier if any(key[place] != ONLY_GAME for key in keys)] for tier in tiers]
    places = next(filter(None, [*filled_in, *tiers]), [])

    numbers = [place for place in places if all(key[place].isdecimal() for key in keys)]
    names = [place for place in places if place not in numbers]
    return [place for place in places if not (place in numbers and _is_a_seat(place, names, keys))]


def _is_a_seat(number: int, names: list[int], keys: Collection[Key]) -> bool:
    """Whatever its heading, a number that several people have had is a seat."""
    people = defaultdict(set)
    for key in keys:
        people[key[number]].add(tuple(key[place].casefold() for place in names))
    return any(len(own) > 1 for own in people.values())

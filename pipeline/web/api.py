"""The JSON API. Its answers have the CLI's shapes, and it takes no SQL."""

import asyncio
import io
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.responses import JSONResponse, Response
from starlette.requests import ClientDisconnect

from .. import (
    Advice,
    Book,
    ComputerSide,
    DuelOption,
    GameReview,
    GameRules,
    Games,
    Odds,
    Option,
    PuzzleAnswer,
    Review,
    Scorecard,
    Standings,
    Stats,
    Valuation,
    Widget,
)
from ..book.opponent_flags import OpponentFlags, read_against
from ..results import as_json

MOST_UPLOAD = 2 << 20  # bytes: about 2,000 games
MOST_UPLOADED_ROWS = 100_000  # a packed file can hold ten times as many in those bytes
LONGEST_UPLOAD = 30  # seconds
MOST_ACTIONS = 2_000


@dataclass(frozen=True)
class Problem:
    detail: str


@dataclass(frozen=True)
class ServedGames(Games):
    default: str


@dataclass(frozen=True, kw_only=True)
class PlayedGame(Scorecard):
    options: list[Option]
    review: GameReview
    log: str
    opponent: ComputerSide | None = None
    options_to_win: list[DuelOption] | None = None


class Answer(JSONResponse):
    """A typed result, as the JSON that the CLI prints."""

    def render(self, content: object) -> bytes:
        return super().render(as_json(content))


def _book(request: Request) -> Book:
    book: Book = request.app.state.tables.book()
    return book


AskedGame = Annotated[str | None, Query(max_length=100)]


def _game(request: Request, game: AskedGame = None) -> str:
    return game or request.app.state.tables.default_game


Dice = Annotated[str, Query(description="Such as 11666 or 1,1,6,6,6", max_length=100)]
CardText = Annotated[str | None, Query(description="The boxes filled, such as ones=3,full_house=25", max_length=8000)]


@dataclass(frozen=True)
class StateQuery:
    """The parameters that name a state. They are named like the command's options."""

    card: CardText = None
    open_boxes: Annotated[str | None, Query(alias="open", description="In place of card", max_length=2000)] = None
    upper_total: Annotated[int | None, Query(alias="upper")] = None
    yahtzee_scored: bool = False
    bonus_rolls: int | None = None
    need: int | None = None
    target: int | None = None
    against: Annotated[list[str] | None, Query(description="An opponent's card", max_length=100)] = None
    against_open: Annotated[str | None, Query(description="In place of against", max_length=2000)] = None
    against_upper: int | None = None
    against_yahtzee_scored: bool = False
    against_bonus_rolls: int | None = None
    lead: int | None = None

    def keywords(self) -> dict[str, Any]:
        """Return them as `Book` takes them."""
        given = dict(vars(self))
        flags = OpponentFlags(*(given.pop(name) for name in OpponentFlags._fields))
        return given | {"against": read_against(self.against, flags, self.card, self.open_boxes)}


async def read_upload(request: Request) -> bytes:
    """Return a request's body. It is read before the request joins a lane, so that a slow sender holds nobody up."""
    body = bytearray()
    try:
        async with asyncio.timeout(LONGEST_UPLOAD):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MOST_UPLOAD:
                    raise HTTPException(
                        413, f"the page takes logs of up to {MOST_UPLOAD >> 20} MB; use rollbook review."
                    )
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"the log did not arrive within {LONGEST_UPLOAD} seconds.") from None
    return bytes(body)


OpenBook = Annotated[Book, Depends(_book)]
GameName = Annotated[str, Depends(_game)]
State = Annotated[StateQuery, Depends()]

_REFUSED: dict[str, Any] = {"model": Problem, "description": "Bad input, or tables that are not built"}
_BUSY: dict[str, Any] = {"model": Problem, "description": "The server is busy, or short of memory"}
# Every route takes `game`, as every command does.
router = APIRouter(prefix="/api", responses={"4XX": _REFUSED, 503: _BUSY}, dependencies=[Depends(_game)])


@router.get("/games", response_model=ServedGames)
def list_games(book: OpenBook, game: GameName) -> Answer:
    """As `rollbook games`, with the server's default game."""
    return Answer(ServedGames(book.games().games, default=game))


@router.get("/rules", response_model=GameRules)
def game_rules(book: OpenBook, game: GameName) -> Answer:
    """A game's boxes and outcomes, by which the page keeps score."""
    return Answer(book.rules(game))


@router.get("/page-values", include_in_schema=False)
def page_values(book: OpenBook, game: GameName) -> Response:
    """A game's values in the page's own form, which may change in any release."""
    return Response(book.page_values(game), media_type="application/octet-stream")


@router.get("/value", response_model=Valuation)
def state_value(book: OpenBook, game: GameName, state: State, saved: int = 0) -> Answer:
    """As `rollbook value`."""
    return Answer(book.valuation(game, saved=saved, **state.keywords()))


@router.get("/advise", response_model=Advice)
def advise(
    book: OpenBook,
    game: GameName,
    state: State,
    dice: Dice,
    rerolls: int | None = None,
    roll: int | None = None,
    explain: bool = False,
    announced: Annotated[str | None, Query(max_length=200)] = None,
    hand: bool = False,
) -> Answer:
    """As `rollbook advise`."""
    given: dict[str, Any] = state.keywords() | {"announced": announced, "hand": hand}
    return Answer(book.advice(dice, rerolls, game, roll=roll, explain=explain, **given))


@router.get("/standings", response_model=Standings)
def standings(book: OpenBook, game: GameName, card: Annotated[list[str], Query(max_length=100)]) -> Answer:
    """Each player's chance of winning. The first card is the mover's."""
    return Answer(book.standings(card, game))


@router.get("/adversary", response_model=PuzzleAnswer)
def adversary(book: OpenBook, dice: Dice, scores: Annotated[str, Query(max_length=100)] = "50,40,30,25") -> Answer:
    """As `rollbook adversary`."""
    return Answer(book.adversary(scores, dice))


@router.get("/odds", response_model=Odds)
def odds(
    book: OpenBook, game: GameName, box: str, dice: Dice = "", rerolls: int | None = None, roll: int | None = None
) -> Answer:
    """As `rollbook odds`."""
    return Answer(book.odds(box, dice or None, rerolls, game, roll=roll))


@router.get("/stats", response_model=Stats)
def score_stats(book: OpenBook, game: GameName, state: State) -> Answer:
    """As `rollbook stats`. A game with columns gets the default sample."""
    return Answer(book.stats(game, **state.keywords()))


@router.get("/widget", response_model=Widget)
def whole_turn(book: OpenBook, game: GameName, state: State) -> Answer:
    """As `rollbook widget`."""
    return Answer(book.widget(game, **state.keywords()))


@router.post(
    "/review", response_model=Review, openapi_extra={"requestBody": {"required": True, "content": {"text/csv": {}}}}
)
def review_log(
    book: OpenBook,
    request: Request,
    game: AskedGame = None,
    default: AskedGame = None,
    last_roll: bool | None = None,
) -> Answer:
    """As `rollbook review`. The body is the log. If neither it nor `game` names a game, it is of `default`."""
    log, default = io.BytesIO(request.state.upload), _game(request, default)
    return Answer(book.review(log, game or None, default=default, last_roll=last_roll, most_rows=MOST_UPLOADED_ROWS))


@router.get("/card", response_model=Scorecard)
def card_after(
    book: OpenBook,
    game: GameName,
    card: CardText = None,
    dice: Dice = "",
    rerolls: int | None = None,
    action: str | None = None,
) -> Answer:
    """A scorecard; with dice and an action, the one that follows."""
    return Answer(book.scorecard(game, card, dice or None, rerolls, action))


@router.get("/play", response_model=PlayedGame)
def play(
    book: OpenBook,
    game: GameName,
    seed: int,
    action: Annotated[list[str] | None, Query(max_length=MOST_ACTIONS)] = None,
    opponent: bool = False,
    card: CardText = None,
) -> Answer:
    """The game that a seed and the player's actions so far make: its scorecard, options, review and log."""
    coached = book.play(game, seed, card=card, opponent=opponent)
    for typed in action or []:
        coached.act(typed)
    review = coached.review().games[0]
    return Answer(
        PlayedGame(
            **vars(coached.scorecard),
            options=coached.options(),
            review=review,
            log=coached.log,
            opponent=coached.opponent,
            options_to_win=coached.options_to_win() or None,
        )
    )

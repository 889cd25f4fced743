"""The JSON API. Its answers have the CLI's shapes, and it takes no SQL."""

import io
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from pydantic import BaseModel

from ..errors import InputError
from ..lookup import answers, stats
from ..lookup.actions import parse_faces
from ..lookup.advice import value
from ..lookup.card import parse_card
from ..lookup.state import State, name_state
from ..play.coach import Coach
from ..play.log import ONLY_GAME, log_text, read_log
from ..play.progress import Match
from ..play.review import review
from ..play.scorecard import scorecard
from ..store.reader import Reader

MOST_UPLOAD = 2 << 20  # bytes: about 2,000 games
MOST_ACTIONS = 200


class Problem(BaseModel):
    detail: str


router = APIRouter(
    prefix="/api", responses={"4XX": {"model": Problem, "description": "Bad input, or tables that are not built"}}
)
Answer = dict[str, Any]
Dice = Annotated[str, Query(description="Such as 11666 or 1,1,6,6,6", max_length=100)]
CardText = Annotated[str | None, Query(description="The boxes filled, such as ones=3,full_house=25", max_length=2000)]


def _reader(request: Request) -> Reader:
    reader: Reader = request.app.state.tables.reader()
    return reader


def _game(request: Request, game: Annotated[str | None, Query(max_length=100)] = None) -> str:
    return game or request.app.state.tables.default_game


Tables = Annotated[Reader, Depends(_reader)]
GameName = Annotated[str, Depends(_game)]


def _state(
    reader: Tables,
    game: GameName,
    card: CardText = None,
    open_boxes: Annotated[str | None, Query(alias="open", description="In place of card", max_length=2000)] = None,
    upper: int | None = None,
    yahtzee_scored: bool = False,
    need: int | None = None,
    target: int | None = None,
) -> State:
    return name_state(reader, game, open_boxes, upper, yahtzee_scored, card, need, target)


def _coach(reader: Tables, game: GameName) -> Coach:
    return reader.remembered(Coach, game)


async def _upload(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_UPLOAD:
            raise HTTPException(413, f"the page takes logs of up to {MOST_UPLOAD >> 20} MB; use rollbook review.")
    return bytes(body)


Named = Annotated[State, Depends(_state)]
Coached = Annotated[Coach, Depends(_coach)]


@router.get("/games")
def list_games(reader: Tables, game: GameName) -> Answer:
    """As `rollbook games`, with the server's default game."""
    return answers.games(reader) | {"default": game}


@router.get("/value")
def state_value(reader: Tables, state: Named, saved: int = 0) -> Answer:
    """As `rollbook value`."""
    return answers.value(reader, state, saved)


@router.get("/advise")
def advise(reader: Tables, state: Named, dice: Dice, rerolls: int | None = None, explain: bool = False) -> Answer:
    """As `rollbook advise`."""
    return answers.advice(reader, state, dice, state.game.rerolls if rerolls is None else rerolls, explain)


@router.get("/adversary")
def adversary(reader: Tables, dice: Dice, scores: Annotated[str, Query(max_length=100)] = "50,40,30,25") -> Answer:
    """As `rollbook adversary`."""
    return answers.adversary(reader, scores, dice)


@router.get("/odds")
def odds(reader: Tables, game: GameName, box: str, dice: Dice = "", rerolls: int | None = None) -> Answer:
    """As `rollbook odds`."""
    return stats.odds(reader, game, box, dice or None, rerolls)


@router.get("/stats")
def score_stats(reader: Tables, game: GameName) -> Answer:
    """As `rollbook stats`, with `distribution`: a [score, probability] for each final score."""
    chances = stats.distribution(reader, game)
    return stats.summary(reader, game, chances) | {"distribution": list(chances.items())}


@router.post("/review", openapi_extra={"requestBody": {"required": True, "content": {"text/csv": {}}}})
def review_log(coach: Coached, log: Annotated[bytes, Depends(_upload)]) -> Answer:
    """As `rollbook review`. The body is the log."""
    return review(coach, read_log(io.BytesIO(log), coach.rules))


@router.get("/card")
def card_after(
    coach: Coached, card: CardText = None, dice: Dice = "", rerolls: int | None = None, action: str | None = None
) -> Answer:
    """A scorecard; with dice and an action, the one that follows."""
    game = coach.rules.game
    filled = parse_card(game, coach.rules.endings, card or "")
    value(coach.reader, State.of(filled))  # refuses a card that play cannot reach
    if rerolls is not None and not 0 <= rerolls <= game.rerolls * (1 + len(filled.filled) * game.save_rerolls):
        raise InputError(f"{rerolls} rerolls cannot be left on this card.")
    match = Match(coach.rules, filled, rerolls)
    if dice:
        match.throw(parse_faces(dice))
    if action is not None:
        match.act(action)
    return scorecard(match)


@router.get("/play")
def play(
    coach: Coached, seed: int, action: Annotated[list[str] | None, Query(max_length=MOST_ACTIONS)] = None
) -> Answer:
    """The game that a seed and the player's actions so far make: its scorecard, options, review and log."""
    match = Match(coach.rules)
    coach.advance(match, seed)
    for typed in action or []:
        match.act(typed)
        coach.advance(match, seed)
    return scorecard(match) | {
        "options": [] if match.over else [vars(option) for option in coach.options(match.now)],
        "review": review(coach, {ONLY_GAME: match})["games"][0],
        "log": log_text(match),
    }

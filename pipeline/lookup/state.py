"""A state as users name it, by its card or directly, with what they are playing for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..rules.game import Game
from ..store.manifest import TARGETS, VALUES
from ..store.reader import Reader
from .arguments import Names, game_name, switch, whole, words
from .card import Card, find_box, parse_card, read_endings


@dataclass(frozen=True)
class State:
    game: Game
    open_boxes: list[str] | None = None
    upper_total: int = 0
    yahtzee_scored: bool = False
    card: Card | None = None
    need: int | None = None

    @staticmethod
    def of(card: Card, need: int | None = None) -> "State":
        return State(card.game, card.open_boxes, card.upper_total, card.yahtzee_scored, card, need)

    def parameters(self) -> dict[str, Any]:
        names = ("open_boxes", "upper_total", "yahtzee_scored", "need")
        return {"game": self.game.name} | {name: getattr(self, name) for name in names}

    def final(self, value: float) -> dict[str, float]:
        """Return the expected final score as an entry, if the card's points are known and the value is points."""
        return {"final": self.card.points + value} if self.card and self.need is None else {}

    def describe(self) -> str:
        """Say how the state was understood. It must have passed a lookup."""
        game = self.game
        boxes = sorted({find_box(game, name) for name in self.open_boxes or []})
        if self.open_boxes is None or len(boxes) == len(game.boxes):
            facts = ["empty card"]
        else:
            facts = [f"open: {', '.join(game.boxes[b].name for b in boxes) or 'none'}"]
            facts += [f"upper total {self.upper_total} of {game.threshold}"] if game.bonus else []
            if game.remembers_yahtzee and game.yahtzee_box not in boxes:
                facts.append("Yahtzee scored" if self.yahtzee_scored else "Yahtzee box holds 0")
            facts += [f"{self.card.points} points on the card"] if self.card else []
        facts += [] if self.need is None else [f"need {self.need} more"]
        return f"{game.name}, {'; '.join(facts)}"


def name_state(
    reader: Reader,
    game: str | None = None,
    open_boxes: Names | None = None,
    upper_total: int | None = None,
    yahtzee_scored: bool = False,
    card: str | Mapping[str, int] | None = None,
    need: int | None = None,
    target: int | None = None,
) -> State:
    rules = reader.game(game_name(game))
    need = None if need is None else whole("need", need)
    if target is not None and (card is None or need is not None):
        raise InputError("a target is a final score, so it takes a card and no need.")
    if card is None:
        boxes = None if open_boxes is None else words("open_boxes", open_boxes)
        total = 0 if upper_total is None else whole("upper_total", upper_total)
        return State(rules, boxes, total, switch("yahtzee_scored", yahtzee_scored), None, need)
    if open_boxes is not None or upper_total or yahtzee_scored:
        raise InputError("give either the card, or the open boxes with the upper total and Yahtzee; not both.")
    filled = parse_card(rules, reader.remembered(read_endings, rules.name), card)
    return State.of(filled, need if target is None else whole("target", target) - filled.points)


def require_tables(reader: Reader, state: State) -> None:
    name = state.game.name
    manifest = reader.require(name, VALUES)
    if state.need is None:
        return
    if max(state.need, 1) > (manifest.max_target or 0) and not state.game.save_rerolls:
        built = f"targets up to {manifest.max_target}" if manifest.max_target else "no targets"
        problem = f"a need of {state.need} is not built: {name} has {built}"
        raise reader.folder.needs_build(problem, name, "--max-target", str(max(state.need, 1)))
    reader.require(name, TARGETS)

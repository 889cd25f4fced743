"""Split each game's result into luck and errors: final = par + luck - errors."""

import math
from collections.abc import Iterator
from typing import Any

from ..lookup.actions import action_text
from .coach import Coach, Verdict
from .progress import Match

COSTLIEST = 3


def review(coach: Coach, matches: dict[str, Match]) -> dict[str, Any]:
    verdicts = iter(coach.verdicts([decision for match in matches.values() for decision in match.history]))
    games = [{"id": name, **_review_game(match, coach.par, verdicts)} for name, match in matches.items()]
    return {"game": coach.rules.game.name, "games": games}


def _review_game(match: Match, par: float, verdicts: Iterator[Verdict]) -> dict[str, Any]:
    decisions: list[dict[str, Any]] = []
    expected, own, choices = par, [], 0
    for (now, action), verdict in zip(match.history, verdicts, strict=False):
        after = now.card.points + verdict.played
        # What an adversary's slip gives away is the player's good fortune.
        luck = after + (0 if now.hostile else verdict.loss) - expected
        expected = after
        decisions.append({
            "turn": len(now.card.filled) + 1,
            "dice": list(now.dice),
            "rerolls": now.rerolls,
            "action": action_text(match.game, action),
            "best": verdict.best,
            "loss": verdict.loss,
            "grade": verdict.grade,
            "luck": luck,
            "expected": expected,
            "by": "adversary" if now.hostile else "player",
        })  # fmt: skip
        if not now.hostile:
            own.append(decisions[-1])
            choices += now.rerolls > 0 or len(match.rules.legal_endings(now.card, now.dice)) > 1
    errors = math.fsum(decision["loss"] for decision in own)
    return {
        "par": par,
        "luck": math.fsum(decision["luck"] for decision in decisions),
        "errors": errors,
        "final": match.score if match.over else expected,
        "finished": match.over,
        "choices": choices,
        "mean_loss": errors / choices if choices else 0.0,
        "costliest": sorted((d for d in own if d["loss"]), key=lambda d: -d["loss"])[:COSTLIEST],
        "decisions": decisions,
    }

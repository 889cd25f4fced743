"""A game in progress as plain data, for the terminal and the page to draw."""

from typing import Any

from .progress import Match


def scorecard(match: Match) -> dict[str, Any]:
    """Describe the card and the turn. A box's `now` is what the dice would score there, if they may go in it."""
    game, now = match.game, match.now
    legal = match.rules.legal_endings(now.card, now.dice) if now.dice and not match.adversary_moves else {}
    return {
        "game": game.name,
        "rules": {
            "dice": game.dice,
            "rerolls": game.rerolls,
            "threshold": game.threshold,
            "bonus": game.bonus,
            "extra_bonus": game.extra_bonus,
            "save_rerolls": game.save_rerolls,
        },
        "boxes": [
            {
                "box": box.name,
                "upper": bool(box.face),
                "points": now.card.filled.get(b),
                "now": legal[b].points + legal[b].extra if b in legal else None,
                "possible": sorted({ending.points for ending in match.rules.endings if ending.box_id == b}),
            }
            for b, box in enumerate(game.boxes)
        ],
        "card": now.card.entries(),
        "upper_total": now.card.upper_total,
        "extra": now.card.extra,
        "score": match.score,
        "turn": len(now.card.filled) + 1,
        "dice": list(now.dice),
        "kept": list(now.kept),
        "rerolls": now.rerolls,
        "adversary_moves": match.adversary_moves,
        "over": match.over,
    }

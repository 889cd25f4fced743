"""The dialogue of `rollbook play`."""

import re
from collections.abc import Callable
from pathlib import Path

import click

from ..errors import InputError
from ..lookup.actions import parse_faces
from ..lookup.export import replacing
from ..play.coach import Coach
from ..play.log import log_text
from ..play.progress import Match
from ..play.scorecard import scorecard
from .output import count, print_table, say, spell

HINTS = 5
HELP = """\
  keep 3 3   reroll the other dice (or just: 33; keep none rerolls all)
  score fh   fill a box (or just its name)
  hint, undo, card, help, quit"""


class Session:
    def __init__(self, coach: Coach, seed: int | None, log: Path | None) -> None:
        """With no seed, the player types in the dice."""
        self.coach, self.seed, self.log = coach, seed, log
        self.match = Match(coach.rules)

    def run(self) -> None:
        self._save()
        say(f"{self.match.game.title}; {'your own dice' if self.seed is None else f'seed {self.seed}'}\n{HELP}")
        shown = None
        while not self.match.over:
            for before, kept in self.coach.advance(self.match, self.seed):
                say(f"You threw {spell(before.dice)}. The adversary leaves you {spell(kept) or 'none'}.")
                self._save()
            now = self.match.now
            if now.dice and now != shown:
                self._show_turn(with_card=shown is None or shown.card != now.card)
                shown = now
            try:
                click.echo("> " if now.dice else self._dice_prompt(), nl=False)
                typed = input().strip()
            except (EOFError, KeyboardInterrupt):
                typed = "quit"
            if typed.lower() in ("quit", "q", "exit"):
                break
            try:
                self._obey(typed)
            except InputError as error:
                say(str(error), fg="red")
            self._save()
        self._show_card()

    def _obey(self, typed: str) -> None:
        commands: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "undo": self.match.undo,
            "card": self._show_card,
            "help": lambda: say(HELP),
            "": lambda: None,
        }
        word = {"h": "hint", "u": "undo", "c": "card", "?": "help"}.get(typed.lower(), typed.lower())
        if word in commands:
            commands[word]()
        elif self.match.now.dice:
            self.match.act(_as_action(word))
            self._comment()
        else:
            faces, kept = parse_faces(typed), self.match.now.kept
            self.match.throw([*kept, *faces] if len(kept) + len(faces) == self.match.game.dice else faces)

    def _dice_prompt(self) -> str:
        kept, dice = self.match.now.kept, self.match.game.dice
        return f"Kept {spell(kept)}. The other {dice - len(kept)}, or all {dice} dice: " if kept else "Your dice: "

    def _hint(self) -> None:
        if not self.match.now.dice:
            raise InputError("type the dice first.")
        points, options = self.match.now.card.points, self.coach.options(self.match.now)[:HINTS]
        rows = ([option.action, f"{points + option.value:.2f}", f"{option.loss:.2f}"] for option in options)
        print_table(["action", "expected final", "loss"], rows, best=0)

    def _comment(self) -> None:
        verdict = self.coach.verdict(self.match.history[-1])
        if verdict.loss:
            way_back = "" if self.match.over else " Type undo to try again."
            say(
                f"Coach: {verdict.grade}. That lost {verdict.loss:.2f}; best was {verdict.best}.{way_back}", fg="yellow"
            )

    def _show_turn(self, with_card: bool) -> None:
        if with_card:
            self._show_card()
        now = self.match.now
        say(f"Turn {len(now.card.filled) + 1}: {spell(now.dice)}  ({count(now.rerolls, 'reroll')} left)", bold=True)

    def _show_card(self) -> None:
        card, game = scorecard(self.match), self.match.game
        rows = [[box["box"], box["points"], box["now"]] for box in card["boxes"]]
        rows += [["yahtzee_bonus", card["extra"], None]] if card["extra"] else []
        if game.bonus:
            earned = game.bonus if card["upper_total"] >= game.threshold else 0
            rows.append([f"upper bonus ({card['upper_total']} of {game.threshold})", earned or None, None])
        say()
        total = sum(points or 0 for _, points, _ in rows)
        print_table(["box", "points", "these dice" if card["dice"] else ""], [*rows, ["total", total, None]])
        say()

    def _save(self) -> None:
        if self.log:
            with replacing(self.log, self.coach.reader.folder) as draft:
                draft.write_text(log_text(self.match), "utf-8")


def _as_action(typed: str) -> str:
    """Spell out the short forms: `k 33`, `33`, `s fh`, `fh`."""
    if re.match(r"keep|score\b", typed):
        return typed
    if re.fullmatch(r"k?\s*([\d\s,]*|none|all)", typed):
        return f"keep {typed.removeprefix('k')}"
    return f"score {typed.removeprefix('s ')}"

"""The dialogue of `rollbook play`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ..errors import InputError
from .output import count, say, spell
from .tables import print_table

if TYPE_CHECKING:
    from .. import CoachedGame, Scorecard

HINTS = 5
HELP = """\
  keep 3 3   reroll the other dice (or just: 33; keep none rerolls all)
  reroll 6   keep the other dice
  score fh   fill a box (or just its name)
  hint, undo, card, help, quit"""
SHORT_FORMS = {"h": "hint", "u": "undo", "c": "card", "?": "help", "q": "quit", "exit": "quit"}


class Dialogue:
    def __init__(self, game: CoachedGame) -> None:
        self.game = game
        self._shown: Scorecard | None = None  # the last position that was printed

    def run(self) -> None:
        game = self.game
        say(f"{game.title}; {'your own dice' if game.seed is None else f'seed {game.seed}'}\n{HELP}")
        self._tell_adversarys_moves()
        while not game.scorecard.over:
            self._show_turn()
            typed = self._ask()
            if typed == "quit":
                break
            try:
                self._obey(typed)
            except InputError as error:
                say(str(error), fg="red")
        _print_card(game.scorecard)

    def _ask(self) -> str:
        card = self.game.scorecard
        if card.dice:
            prompt = "> "
        elif card.kept:
            dice = card.rules.dice
            prompt = f"Kept {spell(card.kept)}. The other {dice - len(card.kept)}, or all {dice} dice: "
        else:
            prompt = "Your dice: "
        try:
            click.echo(prompt, nl=False)
            typed = input().strip().lower()
        except EOFError:
            return "quit"
        return SHORT_FORMS.get(typed, typed)

    def _obey(self, typed: str) -> None:
        match typed:
            case "":
                pass
            case "help":
                say(HELP)
            case "card":
                _print_card(self.game.scorecard)
            case "hint":
                self._hint()
            case "undo":
                self.game.undo()
            case _ if self.game.scorecard.dice:
                self._act(typed)
            case _:
                self.game.throw(typed)
                self._tell_adversarys_moves()

    def _act(self, typed: str) -> None:
        verdict = self.game.act(typed)
        if verdict.loss:
            way_back = "" if self.game.scorecard.over else " Type undo to try again."
            comment = f"Coach: {verdict.grade}. That lost {verdict.loss:.2f}; best was {verdict.best}."
            say(comment + way_back, fg="yellow")
        self._tell_adversarys_moves()

    def _hint(self) -> None:
        options, points = self.game.options()[:HINTS], self.game.scorecard.score
        if not options:
            raise InputError("type the dice first.")
        rows = ([option.action, f"{points + option.value:.2f}", f"{option.loss:.2f}"] for option in options)
        print_table(["action", "expected final", "loss"], rows, first_is_best=True)

    def _tell_adversarys_moves(self) -> None:
        for move in self.game.adversary_moves:
            say(f"You threw {spell(move.dice)}. The adversary leaves you {spell(move.kept) or 'none'}.")

    def _show_turn(self) -> None:
        """Print the dice if they are new, and before them the card if that is."""
        card = self.game.scorecard
        if not card.dice or card == self._shown:
            return
        if self._shown is None or self._shown.card != card.card:
            _print_card(card)
        say(f"Turn {card.turn}: {spell(card.dice)}  ({count(card.rerolls, 'reroll')} left)", bold=True)
        self._shown = card


def _print_card(card: Scorecard) -> None:
    rows = [(line.title or line.box, line.points, line.now) for line in card.boxes]
    if card.extra:
        rows.append(("yahtzee_bonus", card.extra, None))
    if card.rules.bonus:
        rows.append((f"upper bonus ({card.upper_total} of {card.next_threshold})", card.upper_bonus or None, None))
    rows.append(("total", sum(points or 0 for _, points, _ in rows), None))
    say()
    print_table(["box", "points", "these dice" if card.dice else ""], rows)
    say()

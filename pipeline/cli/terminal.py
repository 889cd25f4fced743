"""The dialogue of `rollbook play`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from ..errors import InputError
from .output import count, percent, points, print_table, say, spell

if TYPE_CHECKING:
    from .. import CoachedGame, DuelOption, ReviewedDecision, Scorecard, Verdict

HINTS = 5
LEAST_CHANCE_TOLD = 1e-4
HELP = """\
  keep 3 3   reroll the other dice (or just: 33; keep none rerolls all)
  reroll 6   keep the other dice
  score fh   fill a box (or just its name)
  hint, undo, card, help, quit"""
WITH_COLUMNS = """\
A box is column.box, as in: score {box}. Where a column asks for it, type first: announce BOX
The hints and the coach are learned, not exact, until the last few boxes."""
SHORT_FORMS = {"h": "hint", "u": "undo", "c": "card", "?": "help", "q": "quit", "exit": "quit"}


class Dialogue:
    def __init__(self, game: CoachedGame) -> None:
        self.game = game
        self._shown: Scorecard | None = None  # the last position that was printed

    def run(self) -> None:
        game = self.game
        say(f"{game.title}; {'your own dice' if game.seed is None else f'seed {game.seed}'}\n{HELP}")
        if game.scorecard.columns:
            say(WITH_COLUMNS.format(box=game.scorecard.boxes[0].box))
        if game.opponent and game.opponent.notice:
            say(game.opponent.notice, fg="yellow")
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
        self._print_cards()
        if game.opponent and game.scorecard.over:
            say(_result(game.scorecard.score, game.opponent.scorecard.score) + "\n", bold=True)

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
                self._print_cards()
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
        turn, to_win = self.game.scorecard.turn, self.game.options_to_win()
        verdict: Verdict | ReviewedDecision = self.game.act(typed)
        if to_win:  # points that were given up for a better chance are no mistake
            verdict = [each for each in self.game.review()[0].decisions if each.by == "player"][-1]
        if any(option.action == self.game.last_action and option.loss for option in to_win):
            self._judge_for_winning(to_win)
        elif verdict.grade == "close":
            say(f"Coach: close. That is about as good as {verdict.best}.")
        elif verdict.grade != "best":
            way_back = "" if self.game.scorecard.over else " Type undo to try again."
            loss = points(verdict.loss, verdict.method)
            comment = f"Coach: {verdict.grade}. That lost {loss}; best was {verdict.best}."
            say(comment + way_back, fg="yellow")
        if self.game.opponent and (self.game.scorecard.turn != turn or self.game.scorecard.over):
            moves = (f"{spell(move.dice)}: {move.action}" for move in self.game.opponent.last_turn)
            say(f"The computer threw {'; '.join(moves)}.")
        self._tell_adversarys_moves()

    def _judge_for_winning(self, options: list[DuelOption]) -> None:
        loss = next((option.loss for option in options if option.action == self.game.last_action), 0)
        if loss >= LEAST_CHANCE_TOLD:
            best, about = options[0], "an estimated " if options[0].method == "estimate" else ""
            say(
                f"Coach: that gave away {about}{percent(loss)} of the chance to win; best was {best.action}.",
                fg="yellow",
            )

    def _hint(self) -> None:
        options = self.game.options()[:HINTS]
        so_far = self.game.scorecard.score
        if not options:
            raise InputError("type the dice first.")
        if to_win := self.game.options_to_win()[:HINTS]:
            chances = ([option.action, percent(option.value), percent(option.loss)] for option in to_win)
            print_table(["action", f"chance to win ({to_win[0].method})", "loss"], chances, first_is_best=True)
            return
        method = getattr(options[0], "method", None)
        rows = ([each.action, points(so_far + each.value, method), points(each.loss, method)] for each in options)
        print_table(["action", f"expected final ({method})" if method else "expected final", "loss"], rows, True)

    def _tell_adversarys_moves(self) -> None:
        for move in self.game.adversary_moves:
            say(f"You threw {spell(move.dice)}. The adversary leaves you {spell(move.kept) or 'none'}.")

    def _show_turn(self) -> None:
        """Print the dice if they are new, and before them the card if that is."""
        card = self.game.scorecard
        if not card.dice or card == self._shown:
            return
        if self._shown is None or self._shown.card != card.card:
            self._print_cards()
        left = "a keep spends a bonus roll" if card.spends_bonus_roll else f"{count(card.rerolls, 'reroll')} left"
        announced = f"; {card.announced} is announced" if card.announced else ""
        say(f"Turn {card.turn}: {spell(card.dice)}  ({left}{announced})", bold=True)
        self._shown = card

    def _print_cards(self) -> None:
        card, theirs = self.game.scorecard, self.game.opponent.scorecard if self.game.opponent else None
        if card.columns:
            _print_grid(card, "you")
            if theirs:
                _print_grid(theirs, "computer")
            return
        has_extra = bool(card.extra or (theirs and theirs.extra))
        labels = [line.title or line.box for line in card.boxes]
        if has_extra:
            labels.append("yahtzee_bonus")
        if card.rules.bonus:
            labels.append(f"upper bonus ({card.upper_total} of {card.next_threshold})")
        labels += ["total"] if card.bonus_rolls is None else ["total", "bonus rolls left"]
        columns: dict[str, Sequence[object]] = {
            "box": labels,
            "points": _points(card, has_extra),
            "these dice" if card.dice else "": [line.now for line in card.boxes],
        }
        if theirs:
            columns["computer"] = _points(theirs, has_extra)
        say()
        print_table(list(columns), zip_longest(*columns.values()))
        say()


def _print_grid(card: Scorecard, player: str) -> None:
    """Print a card with columns. A box that the dice may go in shows what they would score, after a plus."""
    columns = card.columns or []
    height = len(card.boxes) // len(columns)
    rows: list[list[object]] = [
        [
            line.box.partition(".")[2],
            *(each.points if each.now is None else f"+{each.now}" for each in card.boxes[row::height]),
        ]
        for row, line in enumerate(card.boxes[:height])
    ]
    if card.rules.bonus:
        rows.append([f"upper total (bonus at {card.rules.threshold})", *(each.upper_total for each in columns)])
    if any(each.spread is not None for each in columns):
        rows.append(["spread", *(each.spread for each in columns)])
    rows.append(["total", *(each.total for each in columns)])
    say()
    print_table([player, *(each.column for each in columns)], rows)
    extra = f", with a yahtzee_bonus of {card.extra}" if card.extra else ""
    say(f"In all: {sum(each.total for each in columns) + card.extra}{extra}\n")


def _points(card: Scorecard, has_extra: bool) -> list[int | None]:
    """Return a player's column of the card: the boxes, the bonuses, the total and any bonus rolls."""
    points = [line.points for line in card.boxes]
    if has_extra:
        points.append(card.extra or None)
    if card.rules.bonus:
        points.append(card.upper_bonus or None)
    points.append(sum(each or 0 for each in points))
    return points if card.bonus_rolls is None else [*points, card.bonus_rolls]


def _result(mine: int, theirs: int) -> str:
    if mine == theirs:
        return f"A tie at {mine}."
    return f"You win, {mine} to {theirs}." if mine > theirs else f"The computer wins, {theirs} to {mine}."

"""The commands that answer for one position."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .options import common, open_reader, open_state, reroll_options, rerolls_left, state_options
from .output import count, emit, percent, print_table, say, spell

if TYPE_CHECKING:
    from ..lookup.state import State

EXPLAINED = 4  # options, in the table for people


@click.command()
@state_options
@click.option("--saved", type=int, default=0, help="Rolls saved from earlier turns, in a game that saves them.")
@common
def value(data: Path | None, game: str, form: str, saved: int, **position: Any) -> None:
    """Show the expected points still to come at the start of a turn, upper bonus included.

    \b
    Example:
      rollbook value --game upper
      rollbook value --card ones=3,full_house=25
    """
    from ..lookup import answers

    reader, state = open_state(data, game, **position)
    answer = answers.value(reader, state, saved)

    def for_people() -> None:
        say(state.describe() + (f"; {count(saved, 'roll')} saved" if state.game.save_rerolls else ""))
        if state.need is None:
            say(f"Expected points to come: {answer['value']:.15g}", bold=True)
        else:
            say(f"Best chance: {percent(answer['value'])}", bold=True)
        if "final" in answer:
            say(f"Expected final score: {answer['final']:.15g}")

    emit(form, answer, [answer], for_people)


@click.command()
@click.argument("dice", nargs=-1, required=True)
@reroll_options
@state_options
@click.option("--explain", is_flag=True, help="Say why: where the turn ends after each of the best plays.")
@common
def advise(
    dice: tuple[str, ...], rerolls: int | None, roll: int | None, explain: bool,
    data: Path | None, game: str, form: str, **position: Any,
) -> None:  # fmt: skip
    """Rank every legal play for some dice, best first.

    \b
    Example:
      rollbook advise 1 1 6 6 6
      rollbook advise 23446 --roll 2 --open ones,large_straight,chance --upper 60
    """
    from ..lookup import answers

    reader, state = open_state(data, game, **position)
    answer = answers.advice(reader, state, " ".join(dice), rerolls_left(state.game, rerolls, roll), explain)
    rows = answer["options"]
    if explain:  # in CSV, a row for each option and box
        rows = [{k: v for k, v in row.items() if k != "explain"} | end for row in rows for end in row["explain"]]
    emit(form, answer, rows, lambda: _print_advice(state, answer))


def _print_advice(state: "State", answer: dict[str, Any]) -> None:
    options, aiming = answer["options"], state.need is not None
    mover = "The adversary's best" if state.game.adversary and answer["rerolls"] else "Best"
    say(f"{state.describe()}; dice {spell(answer['dice'])}; {count(answer['rerolls'], 'reroll')} left")
    say(f"{mover}: {options[0]['action']}", bold=True)
    if aiming and answer["best_for_mean"] != options[0]["action"]:
        say(f"This differs from the best play for the mean, {answer['best_for_mean']}.")
    say()
    columns = ["rank", "action", "value", "loss", *(["final"] if "final" in answer else [])]
    rows = [[option[column] for column in columns] for option in options]
    if aiming:
        columns[2] = "chance"
    shown = "{:.4%}" if aiming else "{:.4f}"
    print_table(columns, ([rank, action, *map(shown.format, figures)] for rank, action, *figures in rows), best=0)
    for option in options[:EXPLAINED]:
        if "explain" in option:
            _print_reason(option["action"], option["explain"])


def _print_reason(action: str, endings: list[dict[str, Any]]) -> None:
    now, later = (sum(end["chance"] * end[key] for end in endings) for key in ("points", "value_left"))
    total = f"{later:.4f} for the card that is left = {now + later:.4f}"
    if action.startswith("score"):
        say(f"\n{action}: {now:.0f} points now + {total}", bold=True)
        return
    say(f"\n{action}: {now:.4f} points this turn on average + {total}", bold=True)
    rows = ([end["box"], percent(end["chance"]), f"{end['points']:.2f}"] for end in endings)
    print_table(["the turn ends in", "chance", "mean points"], rows)


@click.command()
@click.argument("dice", nargs=-1, required=True)
@click.option("--scores", metavar="Y,LS,SS,FH", default="50,40,30,25", show_default=True,
              help="What a Yahtzee, large straight, small straight and full house score: 0 to 10,000.")  # fmt: skip
@common
def adversary(dice: tuple[str, ...], scores: str, data: Path | None, game: str, form: str) -> None:
    """Find the two or more dice that an adversary should make you reroll.

    \b
    Example:
      rollbook adversary 1 2 3 4 5 --scores 50,40,30,25
    """
    from ..lookup import answers

    answer = answers.adversary(open_reader(data), scores, " ".join(dice))

    def for_people() -> None:
        options = answer["options"]
        say(f"dice {spell(answer['dice'])}; scores {scores} for Yahtzee, large straight, small straight, full house")
        say(
            f"Reroll the dice at indices {spell(answer['reroll'])}, which show {spell(options[0]['faces'])}.",
            bold=True,
        )
        say(f"The expected score is then {answer['exact']} = {answer['expected']:.4f}.\n")
        rows = ([o["rank"], o["reroll"], o["faces"], f"{o['expected']:.4f}", o["exact"]] for o in options)
        print_table(["rank", "indices", "dice", "expected", "exact"], rows, best=0)

    emit(form, answer, answer["options"], for_people)

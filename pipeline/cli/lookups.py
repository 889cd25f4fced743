"""The commands that answer for one position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import click

from ..errors import InputError
from .options import SOURCE, aim_options, common, opponent_options, reroll_options, state_options
from .output import Records, count, emit, one_record, percent, points, print_table, say, spell

if TYPE_CHECKING:
    from .. import Advice, AdvisedOption, Book, Ending, PuzzleAnswer, Puzzles, Valuation, Widget
    from ..book import QuestionKeywords, SituationKeywords, TurnKeywords

LONG_SHOT = 0.01
METHODS = {"exact": "exact", "estimate": "an estimate", "learned": "learned, not exact"}
EXPLAINED = 4  # options, in the table for people


@click.command()
@state_options
@aim_options
@opponent_options
@click.option("--saved", type=int, default=0, help="Rolls saved from earlier turns, in a game that saves them.")
@common
def value(book: Book, game: str | None, form: str, saved: int, **question: Unpack[QuestionKeywords]) -> None:
    """Show the expected points still to come at the start of a turn, upper bonus included.

    \b
    Example:
      rollbook value --game upper
      rollbook value --card ones=3,full_house=25
    """
    found = book.valuation(game, saved=saved, **question)
    emit(form, found, lambda: _print_value(found), one_record)


def _how_sure(method: str | None) -> str:
    return f" ({METHODS[method]})" if method else ""


def _print_value(found: Valuation) -> None:
    say(found.description + ("" if found.saved is None else f"; {count(found.saved, 'roll')} saved"))
    digits = ".1f" if found.method == "learned" else ".15g"
    figure = _headline_chance(found.value, found.method) if found.aim else f"{found.value:{digits}}"
    say(f"{found.measure}: {figure}{_how_sure(found.method)}", bold=True)
    if found.final is not None:
        say(f"Expected final score: {found.final:{digits}}")


@click.command()
@click.argument("dice", nargs=-1, required=True)
@reroll_options
@state_options
@aim_options
@opponent_options
@click.option("--announced", metavar="BOX", help="With columns: the box that was announced in this turn.")
@click.option("--hand", is_flag=True, help="With columns: the last reroll was of all the dice.")
@click.option("--explain", is_flag=True, help="Say why: where the turn ends after each of the best plays.")
@common
def advise(
    book: Book,
    game: str | None,
    form: str,
    dice: tuple[str, ...],
    rerolls: int | None,
    roll: int | None,
    explain: bool,
    **question: Unpack[TurnKeywords],
) -> None:
    """Rank every legal play for some dice, best first.

    \b
    Example:
      rollbook advise 1 1 6 6 6
      rollbook advise 23446 --roll 2 --open ones,large_straight,chance --upper 60
      rollbook advise 11112 --roll 3 --open yahtzee,chance --against-open none --lead -40
    """
    advice = book.advice(" ".join(dice), rerolls, game, roll=roll, explain=explain, **question)
    emit(form, advice, lambda: _print_advice(advice), _option_records)


def _option_records(advice: Any) -> Records:
    """Yield a row for each option, or with --explain for each option and box."""
    method = {"method": advice["method"]} if "method" in advice else {}
    for option in advice["options"]:
        endings = option.pop("explain", [{}])
        yield from (option | ending | method for ending in endings)


def _print_advice(advice: Advice) -> None:
    best = advice.options[0].action
    mover = "The adversary's best" if advice.adversary_moves else "Best"
    say(f"{advice.description}; dice {spell(advice.dice)}; {count(advice.rerolls, 'reroll')} left")
    say(f"{mover}: {best}", bold=True)
    if advice.spends_bonus_roll:
        say("That spends a bonus roll." if best.startswith("keep") else "Any keep would spend a bonus roll.")
    elif advice.bonus_rolls and advice.rerolls == 0:
        say("This roll has spent a bonus roll. For the roll before it, give --rerolls 1.")
    if advice.method:
        value = advice.options[0].value
        figure = _headline_chance(value, advice.method) if advice.aim else points(value, advice.method)
        say(f"{advice.measure}: {figure}{_how_sure(advice.method)}")
    if advice.settled:
        say("No play can change that, so the plays are ranked by their mean.")
    elif advice.best_for_mean not in (None, best):
        say(f"This differs from the best play for the mean, {advice.best_for_mean}.")
    if advice.aim and advice.method == "learned":
        say("Such a chance is often off by a percentage point or two, so plays that are close may change places.")
    if advice.margin:
        say(f"A loss below {advice.margin:.1f} is too small for these figures to be sure of.")
    say()
    in_points = advice.aim is None

    def row(option: AdvisedOption) -> list[object]:
        figures = [option.value, option.loss] + ([] if option.final is None else [option.final])
        return [
            option.rank,
            option.action,
            *(points(x, advice.method, 4) if in_points else _chance(x, advice.method) for x in figures),
        ]

    columns = ["rank", "action", "value" if in_points else "chance", "loss"]
    print_table(columns + ([] if advice.final is None else ["final"]), map(row, advice.options), first_is_best=True)
    for option in advice.options[:EXPLAINED]:
        if option.explain and advice.aim:
            _print_chances(option.action, option.explain, advice.aim, advice.method)
        elif option.explain:
            _print_reason(option.action, option.explain, advice.method)


def _chance(figure: float, method: str | None) -> str:
    return f"{figure:.1%}" if method == "learned" else f"{figure:.4%}"


def _headline_chance(figure: float, method: str | None) -> str:
    """A learned chance says little of a long shot."""
    if method != "learned":
        return percent(figure)
    if figure < LONG_SHOT:
        return f"under {LONG_SHOT:.0%}"
    return f"over {1 - LONG_SHOT:.0%}" if figure > 1 - LONG_SHOT else f"{figure:.1%}"


def _print_chances(action: str, endings: list[Ending], aim: str, method: str | None) -> None:
    success = sum(ending.chance * (ending.success or 0) for ending in endings)
    say(f"\n{action}: a chance of {_chance(success, method)} of {aim}", bold=True)
    rows = ([end.box, percent(end.chance), f"{end.points:.2f}", percent(end.success or 0)] for end in endings)
    print_table(["the turn ends in", "chance", "mean points", f"then {aim}"], rows)


def _print_reason(action: str, endings: list[Ending], method: str | None) -> None:
    now = sum(ending.chance * ending.points for ending in endings)
    later = sum(ending.chance * ending.value_left for ending in endings)
    total = f"{points(later, method, 4)} for the card that is left = {points(now + later, method, 4)}"
    written = endings[0].written
    if not action.startswith("score"):
        say(f"\n{action}: {points(now, method, 4)} points this turn on average + {total}", bold=True)
        _print_endings(endings)
    elif written in (None, now):
        say(f"\n{action}: {count(round(now), 'point')} now + {total}", bold=True)
    else:
        say(f"\n{action}: {written:.0f} is written; the total gains {now:.0f} for now + {total}", bold=True)


def _print_endings(endings: list[Ending]) -> None:
    """With columns, what a box holds may be multiplied, or count only once its spread is complete."""
    columns = {
        "the turn ends in": [ending.box for ending in endings],
        "chance": [percent(ending.chance) for ending in endings],
    }
    if any(ending.written not in (None, ending.points) for ending in endings):
        columns["mean written"] = [f"{ending.written:.2f}" for ending in endings]
    columns["mean points"] = [f"{ending.points:.2f}" for ending in endings]
    print_table(list(columns), zip(*columns.values(), strict=True))


@click.command()
@state_options
@common
def widget(book: Book, game: str | None, form: str, **state: Unpack[SituationKeywords]) -> None:
    """Show a whole turn: the best play and its value for every roll and count of rerolls left.

    \b
    Example:
      rollbook widget --game upper --open fives,sixes --upper 30 --format csv
    """
    turn = book.widget(game, **state)
    emit(form, turn, lambda: _print_widget(turn), lambda document: document["rows"])


def _print_widget(turn: Widget) -> None:
    say(turn.description)
    print_table(
        ["rerolls", "dice", "action", "value"], ([row.rerolls, row.dice, row.action, row.value] for row in turn)
    )


@click.command()
@click.argument("dice", nargs=-1)
@click.option("--file", type=SOURCE, help="Answer each row of a file with the columns scores and dice.")
@click.option(
    "--scores",
    metavar="Y,LS,SS,FH",
    default="50,40,30,25",
    show_default=True,
    help="What a Yahtzee, large straight, small straight and full house score: 0 to 10,000.",
)
@common
def adversary(book: Book, game: str | None, form: str, dice: tuple[str, ...], file: str | None, scores: str) -> None:
    """Find the two or more dice that an adversary should make you reroll.

    \b
    Example:
      rollbook adversary 1 2 3 4 5 --scores 50,40,30,25
      rollbook adversary --file puzzles.csv --format csv
    """
    has_scores = click.get_current_context().get_parameter_source("scores") != click.core.ParameterSource.DEFAULT
    if bool(dice) == bool(file) or (file and has_scores):
        raise InputError("give either DICE with their --scores, or --file.")
    if file:
        solved = book.adversary_file(file)
        emit(form, solved, lambda: _print_puzzles(solved), lambda document: document["puzzles"])
        return
    answer = book.adversary(scores, " ".join(dice))
    emit(form, answer, lambda: _print_puzzle(answer, scores), lambda document: document["options"])


def _print_puzzles(solved: Puzzles) -> None:
    rows = ([each.line, each.scores, each.dice, each.reroll, f"{each.expected:.4f}", each.exact] for each in solved)
    print_table(["line", "scores", "dice", "indices", "expected", "exact"], rows)


def _print_puzzle(answer: PuzzleAnswer, scores: str) -> None:
    best = answer.options[0]
    say(f"dice {spell(answer.dice)}; scores {scores} for Yahtzee, large straight, small straight, full house")
    say(f"Reroll the dice at indices {spell(best.reroll)}, which show {spell(best.faces)}.", bold=True)
    say(f"The expected score is then {best.exact} = {best.expected:.4f}.\n")
    rows = ([each.rank, each.reroll, each.faces, f"{each.expected:.4f}", each.exact] for each in answer.options)
    print_table(["rank", "indices", "dice", "expected", "exact"], rows, first_is_best=True)

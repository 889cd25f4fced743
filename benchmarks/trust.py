"""How far learned advice can be trusted on cards of poor play, measured against exact values."""

import random
import statistics
from collections import defaultdict
from contextlib import contextmanager

import numpy as np

import rollbook
from rollbook.game.card import Card
from rollbook.game.moment import Moment
from rollbook.learned import endgame
from rollbook.store.parts.network import TRAINING_GAMES

from .harness import SCRATCH, row
from .learning import build

# With so many boxes open, the exact answer takes about a second.
OPEN_BOXES = {"plain-triple": 12, "yamb": 7}
CARDS = 100
PAIRS = 3_000  # of cards that differ in one box
MOST_SOLVED_KEEPS = 1e9
FAR_OFF = 3  # points


def trust() -> None:
    for game, open_boxes in OPEN_BOXES.items():
        build(game, TRAINING_GAMES, SCRATCH / game)
        with rollbook.open(SCRATCH / game) as book:
            report(game, book._opened.valuer(game), open_boxes)


def report(game, valuer, open_boxes) -> None:
    adviser = valuer.adviser
    found = defaultdict(list)
    for card, exact in solved_cards(adviser, open_boxes):
        learned = adviser.appraise(exact.tallies)
        found["off"].append(abs(learned.value - exact.value))
        lost, said = _choices_of_box(adviser, card, learned, exact)
        chances = adviser.model.lattice.roll_chance
        found["lost"].append(chances @ lost)
        found["far off"].append(chances @ (said > FAR_OFF))
        found["beyond"].append(chances @ (said >= valuer.tables.manifest.margin))

    mean = {name: statistics.fmean(figures) for name, figures in found.items()}
    work = f"{game}, {open_boxes} boxes open, by the network alone"
    row(f"{work}: points lost in a choice of box", f"{mean['lost']:.3f}")
    row(f"The best play is said to lose over {FAR_OFF}", f"{mean['far off']:.2%}")
    row(f"The same, for the margin of {valuer.tables.manifest.margin:.2f}", f"{mean['beyond']:.2%}")
    row("How far a card's value is off", f"{mean['off']:.2f}")
    for boxes, falls in _falls(adviser).items():
        share = statistics.fmean(fall > 0 for fall in falls)
        row(f"A better {boxes} lowers the final score", f"{share:.1%}; at worst {max(0, *falls):.1f}")


def sloppy_card(rules, chance, open_boxes) -> Card:
    """Each box is filled in any order: with any points at all, or half the time with those of a single throw."""
    game = rules.game
    card = Card(game)
    while card.open_count > open_boxes:
        box = chance.choice(card.fillable())
        thrown = Moment.starting_on(card).thrown(chance.choices(range(1, 7), k=game.dice))._replace(announced=box)
        points = chance.choice([thrown.outcomes(rules)[box].points, chance.choice(rules.possible_points[box])])
        card = Card(game, {**card.filled, box: 0 if card.breaks_its_limit(box, points) else points})
    return card


@contextmanager
def _solving_more():
    usual, endgame.MOST_WORK = endgame.MOST_WORK, int(MOST_SOLVED_KEEPS)
    yield
    endgame.MOST_WORK = usual


def solved_cards(adviser, open_boxes):
    chance = random.Random(1)
    solved = []
    with _solving_more():
        while len(solved) < CARDS:
            card = sloppy_card(adviser.model.rules, chance, open_boxes)
            if adviser.method(card) == "exact":
                solved.append((card, adviser.appraised(card)))
    return solved


def _choices_of_box(adviser, card, learned, exact):
    """Return for each last roll what the advised box truly loses, and what the truly best one is said to lose."""
    rules = adviser.model.rules
    start = Moment.starting_on(card)
    lost, said = [], []
    for roll in rules.rolls:
        outcomes = start.after_unseen_rerolls(start.rerolls).thrown(roll).outcomes(rules).values()
        truly = np.array([*map(adviser.turn_over(exact, card).worth_of, outcomes)] or [0])
        seemingly = np.array([*map(adviser.turn_over(learned, card).worth_of, outcomes)] or [0])
        lost.append(truly.max() - truly[seemingly.argmax()])
        said.append(seemingly.max() - seemingly[truly.argmax()])
    return np.array(lost), np.array(said)


def _falls(adviser) -> dict[str, list[float]]:
    """Return by how much the next better points in one box lower the final score of a sloppy card."""
    rules = adviser.model.rules
    game = rules.game
    chance = random.Random(2)

    def final(filled):
        card = Card(game, filled)
        return card.points + card.upper_bonus + adviser.appraise(adviser.model.tallies_of(filled)).value

    falls = defaultdict(list)
    while len(falls["upper box"]) < PAIRS:
        filled = sloppy_card(rules, chance, chance.randrange(5, len(game.boxes))).filled
        box = chance.choice(list(filled))
        row = game.place_of(box).row
        worst_first = [points for points in rules.possible_points[box] if points or game.rows[row].face]
        if row in game.spread[1:2]:
            worst_first.reverse()
        if (game.rows[row].face or row in game.spread) and filled[box] in worst_first[:-1]:
            better = worst_first[worst_first.index(filled[box]) + 1]
            fall = final(filled) - final({**filled, box: better})
            falls["upper box" if game.rows[row].face else "Max or Min"].append(round(fall, 3))
    return falls

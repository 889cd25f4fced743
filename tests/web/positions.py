import random

from rollbook.game.match import Match
from rollbook.game.rulebook import Rulebook
from tests.support import random_dice, rules_of


def seeded_positions(game):
    """The positions of some games of random play, with five alike far more often than dice would have it."""
    rules, chance = Rulebook(rules_of(game)), random.Random(game)
    for _ in range(6):
        match = Match(rules)
        while not match.over:
            now = match.now
            match.throw([*now.kept, *random_dice(chance, rules.game.dice - len(now.kept))])
            yield {"card": now.card.entries(), "dice": list(match.now.dice), "rerolls": now.rerolls}, match
            actions = match.actions()
            boxes = [action for action in actions if isinstance(action, int)]
            yahtzee = [box for box in boxes if box == rules.game.yahtzee_box and len(set(match.now.dice)) == 1]
            match.act(chance.choice(yahtzee or (boxes if boxes and chance.random() < 0.6 else actions)))

import random
from functools import cache

from rollbook.game.actions import Announcement
from rollbook.game.match import Match
from rollbook.game.rulebook import Rulebook
from tests.plain import PlainColumns
from tests.support import random_dice, rules_of


@cache
def plain_columns(game):
    return PlainColumns(rules_of(game))


def random_play(game, games, seed=0):
    """Yield a match at each decision of some games of random play, with alike dice and whole rerolls made common."""
    rules, chance = Rulebook(game), random.Random(seed)
    for _ in range(games):
        match = Match(rules)
        while not match.over:
            if not match.now.dice:
                match.throw([*match.now.kept, *random_dice(chance, game.dice - len(match.now.kept))])
            yield match
            actions = match.actions()
            kinds = [[each for each in actions if isinstance(each, kind)] for kind in (int, tuple, Announcement)]
            match.act(chance.choice(chance.choice([kind for kind in [*kinds, [()] * (() in actions)] if kind])))


def keywords_of(match):
    """The position, as `advise` takes it."""
    now = match.now
    announced = None if now.announced is None else match.game.boxes[now.announced].name
    return {
        "dice": list(now.dice),
        "rerolls": now.rerolls,
        "card": now.card.entries(),
        "announced": announced,
        "hand": now.hand,
    }


def plain_options(game, match):
    """Each legal action with its exact expected final score."""
    now = match.now
    card = tuple(now.card.filled.get(box) for box in range(len(match.game.boxes)))
    options = plain_columns(game).options(card, now.dice, now.rerolls, now.announced, now.hand)
    return {action: now.card.extra + worth for action, worth in options.items()}

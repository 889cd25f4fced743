"""A plain solver, the kernel's readable twin. It shares the rules as data with the product, and no logic."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache, lru_cache, reduce
from itertools import combinations, combinations_with_replacement, permutations, product
from typing import NamedTuple

import numpy as np

FACES = range(1, 7)


class State(NamedTuple):
    open: tuple  # names, in card order
    upper: int = 0
    scored: bool = False
    saved: int = 0
    bonus: int = 0  # the bonus rolls that are left
    other: "State | None" = None  # the opponent, in a game for two


@cache
def keeps_of(roll, most):
    """The distinct keeps of at most so many dice, in tie order."""
    return [keep for size in range(most, -1, -1) for keep in sorted(set(combinations(roll, size)))]


@cache
def keep_action(keep):
    return f"keep {' '.join(map(str, keep)) or 'none'}"


@cache
def dice_tables(count):
    """Every roll, and for each keep the chance of each roll."""
    rolls = list(combinations_with_replacement(FACES, count))
    chances = {}
    for size in range(count + 1):
        throws = Counter(tuple(sorted(throw)) for throw in product(FACES, repeat=count - size))
        for keep in combinations_with_replacement(FACES, size):
            reached = {tuple(sorted(keep + throw)): ways / 6 ** (count - size) for throw, ways in throws.items()}
            chances[keep] = np.array([reached.get(roll, 0.0) for roll in rolls])
    return rolls, chances


@cache
def matching(box, roll):
    """The highest sum of dice that make the box's pattern; 0 if there are none."""
    if box.face:
        matches = [[die for die in roll if die == box.face]]
    elif box.groups:
        size = len(box.groups)
        picks = product(FACES, repeat=size) if box.same_face else permutations(FACES, size)
        matches = [[face for face, n in zip(pick, box.groups, strict=True) for _ in range(n)] for pick in picks]
    elif box.run:
        matches = [list(range(low, low + box.run)) for low in FACES if box.start in (0, low)]
    else:
        matches = box.rolls or [roll]
    matches = [match for match in matches if Counter(match) <= Counter(roll)]
    if box.exact:
        matches = [match for match in matches if not set(match) & set(Counter(roll) - Counter(match))]
    if box.colors:
        matches = [match for match in matches if any(all(die in color for die in match) for color in box.colors)]
    return max(map(sum, matches), default=0) if box.min_total <= sum(roll) <= (box.max_total or 36) else 0


def pay(box, roll, matched, first=False):
    base = {"sum": sum(roll), "matching": matched}.get(box.points, box.points)
    base = dict(zip(box.rolls, box.roll_points, strict=False)).get(roll, base)
    return base + box.plus + (box.first_roll if first else 0) if matched else 0


def points(box, roll, first=False):
    counted = combinations(roll, box.counted_dice or len(roll))
    return (min if box.counts_least else max)(pay(box, dice, matching(box, dice), first) for dice in counted)


def as_a_joker(box, roll, first):
    face, counted = max(reversed(roll), key=roll.count), list(combinations(roll, box.counted_dice or len(roll)))
    matched = face * (sum(box.groups) or box.run or len(counted[0]))
    return (min if box.counts_least else max)(pay(box, dice, matched, first) for dice in counted)


def rank(options, tie):
    """Order (action, worth) pairs, given in tie order, by picking the first near-best one again and again."""
    rest, ranked = list(options), []
    while rest:
        best = max(worth for _, worth in rest)
        ranked.append(next(option for option in rest if option[1] >= best - tie))
        rest.remove(ranked[-1])
    return ranked


class Plain:
    """Solves for the mean. A worth is an array, here of one number."""

    def __init__(self, game):
        self.game = game
        self.boxes = {box.name: box for box in game.boxes}
        self.yahtzee = None if game.yahtzee_box is None else game.boxes[game.yahtzee_box]
        self.bonuses = [(0, 0), (game.threshold, game.bonus), *game.tiers]
        self.start = State(tuple(self.boxes), bonus=game.bonus_rolls)
        self.rolls, self.chances = dice_tables(game.dice)
        most = game.dice - max(game.adversary, 1)
        self.keeps = [keep for keep in self.chances if len(keep) <= most]
        self.matrix = np.array([self.chances[keep] for keep in self.keeps])
        place = {keep: i for i, keep in enumerate(self.keeps)}
        self.choices = [[place[keep] for keep in keeps_of(roll, most)] for roll in self.rolls]
        widest = max(map(len, self.choices))
        self.padded = np.array([row + row[:1] * (widest - len(row)) for row in self.choices])
        for name in ("value", "points", "placements", "ways_of_every_roll", "states"):
            setattr(self, name, cache(getattr(self, name)))
        for name in ("roll_worths", "stops", "ending"):
            setattr(self, name, lru_cache(300)(getattr(self, name)))
        self.keep_worths = lru_cache(4)(self.keep_worths)

    def nothing(self):
        return np.zeros(1)

    def plus(self, gain, later):
        return gain + later

    def rerolls(self, state):
        """Those of a whole turn, without saved ones."""
        return self.game.rerolls + (state.bonus > 0)

    def unused(self, state, rerolls):
        """What stopping with so many rerolls left does to later turns: rolls that it saves, or -1 for a bonus roll."""
        return rerolls if self.game.save_rerolls else -(rerolls == 0 and state.bonus > 0)

    def is_first(self, state, rerolls):
        return rerolls == self.rerolls(state) and any(box.first_roll for box in self.game.boxes)

    def ways(self, state, roll, rerolls):
        """The boxes that the roll may go in, as (name, points, extra bonus)."""
        return self.placements(state.open, state.scored, roll, self.is_first(state, rerolls))

    def points(self, name, roll, first):
        return points(self.boxes[name], roll, first)

    def placements(self, open_boxes, scored, roll, first):
        game = self.game
        boxes = [self.boxes[name] for name in (open_boxes[:1] if game.forced_order else open_boxes)]
        is_extra = self.yahtzee and self.yahtzee.name not in open_boxes and matching(self.yahtzee, roll)
        face, extra = max(roll, key=roll.count), game.extra_bonus if is_extra and scored else 0
        own = [self.boxes[name] for name in open_boxes if self.boxes[name].face == face]
        joker = game.joker if is_extra and (scored or not game.joker_needs_points) else "none"
        if joker == "forced" and not game.forced_order:
            boxes = own or [box for box in boxes if not box.face] or boxes

        if is_extra and game.joker == "fitting" and scored:
            boxes = [box for box in boxes if points(box, roll)] or boxes

        def worth(box):
            if box.after and not scored:
                return 0
            if is_extra and game.joker == "highest" and scored:
                return max(points(box, other, first) for other in self.rolls)
            if (joker == "any" or (joker in ("forced", "free") and not own)) and not box.face:
                return pay(box, roll, face * (sum(box.groups) or box.run or len(roll)), first)
            return self.points(box.name, roll, first)

        return [(box.name, worth(box), extra if worth(box) or game.bonus_on_zero else 0) for box in boxes]

    def after(self, state, name, scored_points, unused=0):
        box, game = self.boxes[name], self.game
        return State(
            tuple(other for other in state.open if other != name),
            min(state.upper + (scored_points if box.face else 0), self.bonuses[-1][0]),
            game.remembers_yahtzee and (state.scored or (box == self.yahtzee and scored_points > 0)),
            max(unused, 0),
            state.bonus + min(unused, 0),
        )

    def ending(self, state, unused, name, scored_points, extra):
        return self.plus(scored_points + extra, self.value(self.after(state, name, scored_points, unused)))

    def endings(self, state, roll, rerolls):
        unused = self.unused(state, rerolls)
        ways = self.ways(state, roll, rerolls)
        return [(f"score {way[0]}", self.ending(state, unused, *way)) for way in ways]

    def ways_of_every_roll(self, open_boxes, scored, first):
        """The distinct sets of ways that rolls have, and for each roll the place of its own."""
        ways = [tuple(self.placements(open_boxes, scored, roll, first)) for roll in self.rolls]
        places = {each: place for place, each in enumerate(set(ways))}
        return list(places), np.array([places[each] for each in ways])

    def stops(self, state, unused, first):
        distinct, places = self.ways_of_every_roll(state.open, state.scored, first)
        worths = {way: self.ending(state, unused, *way) for way in set().union(*distinct)}
        return np.array([reduce(np.maximum, map(worths.get, each)) for each in distinct])[places]

    def roll_worths(self, state, rerolls):
        stops = self.stops(state, self.unused(state, rerolls), self.is_first(state, rerolls))
        if rerolls == 0:
            return stops
        kept = self.keep_worths(state, rerolls)
        if self.game.adversary:
            return self.pick_keep(np.min, kept)
        return np.maximum(self.pick_keep(np.max, kept), stops)

    def keep_worths(self, state, rerolls):
        return self.matrix @ self.roll_worths(state, rerolls - 1)

    def pick_keep(self, pick, kept):
        """For each roll, the least or the most that a keep within it is worth."""
        return pick(kept[self.padded], axis=1)

    def value(self, state):
        if not state.open:
            return self.plus([points for least, points in self.bonuses if state.upper >= least][-1], self.nothing())
        return self.chances[()] @ self.roll_worths(state._replace(saved=0), self.rerolls(state) + state.saved)

    def options(self, state, dice, rerolls):
        """Every legal (action, worth), in tie order."""
        roll = tuple(sorted(dice))
        found = [] if self.game.adversary and rerolls else self.endings(state, roll, rerolls)
        if rerolls:
            kept = self.keep_worths(state, rerolls)
            found += [(keep_action(self.keeps[k]), kept[k]) for k in self.choices[self.rolls.index(roll)]]
        return found

    def advise(self, state, dice, rerolls):
        """Every legal (action, value), best first."""
        side = -1 if self.game.adversary and rerolls else 1
        options = [(action, side * worth[0]) for action, worth in self.options(state, dice, rerolls)]
        return [(action, side * worth) for action, worth in rank(options, 1e-9)]

    def best_action(self, state, dice, rerolls):
        options = [(action, worth.item()) for action, worth in self.options(state, dice, rerolls)]
        best = (min if self.game.adversary and rerolls else max)(worth for _, worth in options)
        return next(action for action, worth in options if abs(worth - best) <= 1e-9)

    def states(self):
        """Every state that play can reach, with no rolls saved."""
        found, frontier = set(), {self.start}
        while frontier:
            found |= frontier
            frontier = {
                self.after(state, name, scored_points, unused)
                for state in frontier
                if state.open
                for unused, first in {
                    (min(self.unused(state, left), 0), self.is_first(state, left))
                    for left in range(self.rerolls(state) + 1)
                }
                for name, scored_points, _ in set().union(*self.ways_of_every_roll(state.open, state.scored, first)[0])
            }
        return found


class PlainColumns:
    """Solves a small card with columns. A card is a tuple with each box's points, or None; a worth is a final score."""

    def __init__(self, game):
        self.game, self.height = game, len(game.boxes) // len(game.columns)
        self.rolls, self.chances = dice_tables(game.dice)
        self.start = (None,) * len(game.boxes)
        for name in ("final", "roll_worths", "keep_worth", "scored", "column", "offered", "best"):
            setattr(self, name, cache(getattr(self, name)))

    def total(self, card):
        game, total = self.game, 0
        for place, column in enumerate(game.columns):
            own = card[place * self.height : (place + 1) * self.height]
            upper = sum(each for each, box in zip(own, game.boxes, strict=False) if box.face)
            bonuses = [
                points for least, points in [(0, 0), (game.threshold, game.bonus), *game.tiers] if upper >= least
            ]
            total += column.times * (sum(own) + self.spread_adds(own) + bonuses[-1])
        return total

    def spread_adds(self, own):
        """What a column's spread adds to the plain sum of its boxes."""
        if not self.game.spread or self.game.spread_gain == "both":
            return 0
        high, low, times = [*(own[row] for row in self.game.spread), 1][:3]
        difference = high - low if self.game.spread_gain == "signed" else max(high - low, 0)
        return (difference * times if high and low else 0) - high - low

    def column(self, box):
        return self.game.columns[box // self.height]

    def next_boxes(self, card):
        def is_next(box):
            first = box - box % self.height
            end = first + self.height
            uppers = [row for row in range(self.height) if self.game.boxes[row].face]
            cut = first + 1 + (self.game.spread[0] if self.game.spread else max(uppers, default=0))
            before = {
                "down": card[first:box],
                "up": card[box + 1 : end],
                "outward": card[box + 1 : cut] if box < cut else card[cut:box],
                "inward": card[first:box] if box < cut else card[box + 1 : end],
                None: (),
            }
            return card[box] is None and None not in before[self.column(box).order]

        return list(filter(is_next, range(len(card))))

    def scored(self, box, roll, number):
        """What a box scores on the turn's roll of that number, from 0."""
        box = self.game.boxes[box]
        return points(replace(box, points=box.by_roll[min(number, 2)]) if box.by_roll else box, roll, number == 0)

    def ending(self, card, box, roll, number, hand):
        game, column, rule = self.game, self.column(box), self.game.boxes[box]
        written, extra = self.scored(box, roll, number), 0
        yahtzees = card[game.yahtzee_box :: self.height] if game.yahtzee_box is not None else [None]
        if None not in yahtzees and points(game.boxes[game.yahtzee_box], roll):
            extra = column.times * game.extra_bonus * all(yahtzees)
            own = [each for each, other in zip(card, game.boxes, strict=True) if other.face == roll[0]]
            has_a_joker = game.joker == "any" or (game.joker == "free" and None not in own)
            if has_a_joker and not rule.face and (all(yahtzees) or not game.joker_needs_points):
                written = as_a_joker(rule, roll, number == 0)
        if (column.only == "first_roll" and number > 0) or (column.only == "hand" and not hand):
            written = 0
        if (column.only == "best" and written != self.best(box)) or self.breaks_the_limit(card, box, written):
            written = 0
        extra = extra if written or game.bonus_on_zero else 0
        return self.pays((*card[:box], written, *card[box + 1 :]), extra)

    def pays(self, card, extra):
        return extra + self.final(card)

    def best(self, box):
        """The most that a box ever scores, as a joker too; for the spread's low box, the least."""
        game, rule = self.game, self.game.boxes[box]
        scores = {self.scored(box, roll, number) for roll in self.rolls for number in range(3)}
        if game.joker != "none" and not rule.face and box % self.height != game.yahtzee_box:
            jokers = [roll for roll in self.rolls if points(game.boxes[game.yahtzee_box], roll)]
            scores |= {as_a_joker(rule, roll, True) for roll in jokers}
        return min(scores - {0}) if box % self.height in game.spread[1:2] else max(scores)

    def breaks_the_limit(self, card, box, written):
        if self.game.spread_gain != "both" or box % self.height not in self.game.spread:
            return False
        own = [*card[:box], written, *card[box + 1 :]][box - box % self.height :]
        high, low = (own[row] for row in self.game.spread)
        return bool(high and low and high <= low)

    def rerolls(self, card):
        is_last = card.count(None) == 1 and self.game.last_turn_rerolls is not None
        return self.game.last_turn_rerolls if is_last else self.game.rerolls

    def offered(self, card, announced, hand):
        """The boxes that may be filled, those that could be announced, and whether one of them must be."""
        boxes = self.next_boxes(card)
        callable_ = [box for box in boxes if "announced" in (self.column(box).only or "")]
        if announced is not None:
            return [announced], [], False
        if callable_ == boxes:
            return [], callable_, True
        fillable = [box for box in boxes if box not in callable_ or (hand and "hand" in self.column(box).only)]
        return fillable, callable_, False

    def options(self, card, roll, left, announced=None, hand=False):
        """Every legal action with its worth, in tie order."""
        number = self.rerolls(card) - left
        hand = hand or number == 0
        boxes, callable_, must_announce = self.offered(card, announced, hand)

        found = {}
        for box in boxes:
            found[f"score {self.game.boxes[box].name}"] = self.ending(card, box, roll, number, hand)
        for keep in keeps_of(roll, len(roll) - 1) if left and not must_announce else []:
            found[keep_action(keep)] = self.keep_worth(card, left - 1, announced, keep)
        for box in callable_ if number == 0 else []:
            found[f"announce {self.game.boxes[box].name}"] = max(self.options(card, roll, left, box).values())
        return found

    def keep_worth(self, card, left, announced, keep):
        return self.chances[keep] @ self.roll_worths(card, left, announced, not keep and announced is None)

    def roll_worths(self, card, left, announced, hand):
        return np.array([max(self.options(card, roll, left, announced, hand).values()) for roll in self.rolls])

    def final(self, card):
        if None not in card:
            return self.total(card)
        return self.chances[()] @ self.roll_worths(card, self.rerolls(card), None, True)


class PlainRace:
    """Two players with columns. A side is a card and its extra bonuses. `payoff` takes the first one's final lead."""

    def __init__(self, game, payoff):
        self.game, self.payoff, self.total = game, payoff, PlainColumns(game).total
        self.chance = cache(self.chance)

    def turn(self, own, other, sign):
        """The mover's turn. `sign` is -1 if the mover is the second player, who plays for a low chance."""
        turn = PlainColumns(self.game)
        turn.pays = lambda card, extra: sign * self.chance(other, (card, own[1] + extra), -sign)
        return turn

    def chance(self, own, other, sign=1):
        if None in own[0]:
            return sign * self.turn(own, other, sign).final(own[0])
        if None in other[0]:
            return self.chance(other, own, -sign)
        return self.payoff(sign * (self.total(own[0]) + own[1] - self.total(other[0]) - other[1]))


class PlainWide(Plain):
    """For worths of hundreds of numbers."""

    def __init__(self, game):
        super().__init__(game)
        by_count = defaultdict(list)
        for roll, choices in enumerate(self.choices):
            by_count[len(choices)].append(roll)
        self.alike = [(rolls, np.array([self.choices[roll] for roll in rolls]).T) for rolls in by_count.values()]

    def pick_keep(self, pick, kept):
        """The same, in less time and memory: rolls with as many choices go together, a choice at a time."""
        picked, of_two = np.empty((len(self.rolls), kept.shape[1])), np.minimum if pick is np.min else np.maximum
        for rolls, (first, *others) in self.alike:
            so_far = kept[first]
            for choice in others:
                of_two(so_far, kept[choice], out=so_far)
            picked[rolls] = so_far
        return picked


class PlainTargets(PlainWide):
    """Solves for targets. Entry n of a worth is the chance of at least n more points."""

    def __init__(self, game, most):
        super().__init__(game)
        self.needs = np.arange(most + 1)

    def stops(self, state, unused, first):
        """Leave out the needs that no ending can meet, which are most of them late in a game."""
        stops = super().stops(state, unused, first)
        best = super().stops(state, max(unused, 0), self.is_first(state, self.rerolls(state)))
        return stops[:, : np.count_nonzero(best.max(axis=0))]

    def for_every_need(self, chances):
        return np.concatenate([chances, np.zeros(len(self.needs) - len(chances))])

    def value(self, state):
        return self.for_every_need(super().value(state))

    def options(self, state, dice, rerolls):
        return [(action, self.for_every_need(worth)) for action, worth in super().options(state, dice, rerolls)]

    def nothing(self):
        return (self.needs == 0).astype(float)

    def plus(self, gain, later):
        return later[np.maximum(self.needs - gain, 0)]


def forward_pass(solver, start):
    """Return the chance of each decision and of each final score, by following a solver's choices."""
    keeps = {keep_action(keep): keep for keep in solver.keeps}
    decisions, arrivals = {}, {start: Counter({0: 1.0})}
    for _ in start.open:
        later = defaultdict(Counter)
        for state, scores in arrivals.items():
            arrival, chances, endings = scores.total(), solver.chances[()], Counter()
            for rerolls in range(solver.rerolls(state), -1, -1):
                following = 0 * chances
                for roll, chance in zip(solver.rolls, chances, strict=True):
                    if not chance:
                        continue
                    action = solver.best_action(state, roll, rerolls)
                    decisions[state, rerolls, roll, action] = chance * arrival
                    if action in keeps:
                        following = following + chance * solver.chances[keeps[action]]
                    else:
                        (way,) = (way for way in solver.ways(state, roll, rerolls) if action == f"score {way[0]}")
                        endings[*way, solver.unused(state, rerolls)] += chance
                chances = following
            for (name, points, extra, unused), chance in endings.items():
                later[solver.after(state, name, points, unused)].update(
                    {s + points + extra: p * chance for s, p in scores.items()}
                )
        arrivals = later
    finals = Counter()
    for state, scores in arrivals.items():
        finals.update({score + int(solver.value(state)[0]): chance for score, chance in scores.items()})
    return decisions, finals


class PlainDuel(PlainWide):
    """Solves for two. A state's `other` is the opponent's. A worth has the chance of winning with each of `leads`."""

    def __init__(self, game, widest):
        super().__init__(game)
        self.leads = np.arange(-widest, widest + 1)

    def passed(self, mine, theirs):
        """My chances when it is their move."""
        return 1 - self.value(theirs._replace(other=mine))[::-1]

    def ending(self, state, unused, name, scored_points, extra):
        later = self.passed(self.after(state, name, scored_points, unused), state.other)
        return later[np.minimum(np.arange(len(later)) + scored_points + extra, len(later) - 1)]

    def value(self, state):
        if state.open:
            return super().value(state)
        if state.other.open:
            return self.passed(state._replace(other=None), state.other)
        mine, theirs = (
            [pts for least, pts in self.bonuses if each.upper >= least][-1] for each in (state, state.other)
        )
        return (np.sign(self.leads + mine - theirs) + 1) / 2

"""Players for the plain solver's forward pass. Each chooses by `best_action`."""

import numpy as np

from tests.plain import Plain


class PlainGreedy(Plain):
    def ending(self, state, unused, name, scored_points, extra):
        return np.array([scored_points + extra], float)


class PlainHabit(Plain):
    """Each layer, as `bars(state, roll, rerolls, box, points, kept)`, bars options unless that would leave none."""

    def __init__(self, game, *layers):
        super().__init__(game)
        self.layers = layers

    def options(self, state, dice, rerolls):
        options = super().options(state, dice, rerolls)
        if self.game.adversary and rerolls:
            return options
        points = {name: scored for name, scored, _ in self.ways(state, dice, rerolls)}

        def is_barred(bars, action):
            verb, *words = action.split()
            if verb == "score":
                return bars(state, dice, rerolls, words[0], points[words[0]], None)
            return bars(state, dice, rerolls, None, None, [int(word) for word in words if word != "none"])

        for bars in self.layers:
            options = [option for option in options if not is_barred(bars, option[0])] or options
        return options

    def roll_worths(self, state, rerolls):
        pick = min if self.game.adversary and rerolls else max
        return np.array([[pick(worth[0] for _, worth in self.options(state, roll, rerolls))] for roll in self.rolls])


class PlainBatch(Plain):
    """Asks a batch function about one position at a time. It makes the observation and the mask by itself."""

    def __init__(self, game, function, actions):
        super().__init__(game)
        self.function, self.actions = function, actions

    def after(self, state, name, scored_points, unused=0):
        scored = state.scored or (self.boxes[name] == self.yahtzee and scored_points > 0)
        return super().after(state, name, scored_points, unused)._replace(scored=scored)

    def best_action(self, state, dice, rerolls):
        if self.game.adversary and rerolls:
            return super().best_action(state, dice, rerolls)
        seen = [*(box in state.open for box in self.boxes), state.upper, state.scored, rerolls]
        seen += [dice.count(face) for face in range(1, 7)] + [state.bonus] * bool(self.game.bonus_rolls)
        legal = {action for action, _ in self.options(state, dice, rerolls)}
        (column,) = self.function(np.array([seen]), np.array([[action in legal for action in self.actions]], np.int8))
        return self.actions[column]


def erratic(observations, masks):
    """A batch function whose choice depends on every number that it is shown."""
    weights = 7 + 13 * np.arange(observations.shape[1]) ** 2
    place = observations @ weights % masks.sum(axis=1)
    return (masks.cumsum(axis=1) > place[:, None]).argmax(axis=1)

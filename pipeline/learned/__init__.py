"""Games with columns have too many cards to list, so a small network learns what each is worth.

A turn is still played exactly, over those values, and the last turns are solved outright. The rules of play are in
game/, as for any game.

    layout.py, model.py    those rules as arrays, the network's inputs, and memory to work in
    readings.py            how the network reads a column's points
    kernel/                the compiled code
    games.py, learner.py   playing many games, and learning the network from them
    measure.py             what the network then scores, and its margin
    sample.py              statistics of those games
    endgame.py             the last turns, exactly
    adviser.py             what a card and each way to end its turn are worth in points
    chances.py             the same as a chance of a goal, by variance.py, and exactly by race.py
    one_turn.py            from either, what each option is worth; explain.py says why
"""

"""Games with columns. Their cards are too many to list, so a small network learns what each is worth.

A turn is still played exactly, over those values, and the last turns are solved outright.

    rulebook.py, card.py, match.py   the rules of play, in plain Python
    layout.py                        the same rules as arrays, and the network's inputs
    kernel/                          the compiled code
    learner.py                       learning the network, and measuring it
    endgame.py, adviser.py           what a card and each option are worth
"""

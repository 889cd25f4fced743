"""rollbook: an exact solver for Yahtzee and its relatives, whose whole strategy is a database.

    import rollbook

    rollbook.build_tables(["yahtzee"])      # once
    with rollbook.open() as book:
        book.advise([1, 1, 6, 6, 6])

`Book` has every question that can be asked. What this module exports is the public API, with
`rollbook.gym`; the other submodules may change in any release.
"""

import lazy_loader

__version__ = "1.1.0"

# __init__.pyi lists the names. Importing all of them takes a second, and `rollbook --help` needs none.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

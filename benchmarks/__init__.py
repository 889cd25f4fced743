"""rollbook and yatzy-solver, in turn, on the same work. Run `make bench`, or `make bench ROWS="solve builds"`."""

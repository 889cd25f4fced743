"""The lattice of keeps, the states of a game, and the kernels that solve them. Arrays in, arrays out; no files."""

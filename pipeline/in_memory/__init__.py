"""A game's stored values, loaded for the kernel, and the single questions that it answers from them."""

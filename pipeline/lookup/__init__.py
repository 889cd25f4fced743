"""Calls of the macros, and their typed results. Nothing here imports the solver."""

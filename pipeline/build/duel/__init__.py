"""The game for two as tiles: how it is cut (tiling), the task that solves one (task), and who runs it (crew, cluster).

A tile reads only stored tiles of the next half-turn. So its task can run on any machine that sees the data folder,
needs memory only for the tile and what that reads, and gives the same bytes wherever and whenever it runs.
"""

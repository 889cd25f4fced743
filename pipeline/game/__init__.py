"""Cards, positions and actions, how they are written, and a game in progress. Nothing here reads a table."""

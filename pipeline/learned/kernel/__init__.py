"""The compiled code for games with columns. Start at turn.py, and then games.py."""

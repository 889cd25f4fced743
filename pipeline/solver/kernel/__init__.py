"""The compiled code. It works on eight widgets at a time and knows no game by name."""

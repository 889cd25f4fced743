"""The compiled code. It works on a vector of widgets at a time, and knows no game by name."""

"""A game in progress, and its review."""

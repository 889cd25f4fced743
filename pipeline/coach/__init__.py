"""Hints, reviews, logs, and the computer opponent."""

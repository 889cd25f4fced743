"""Hints, reviews, logs, and scoring a policy."""

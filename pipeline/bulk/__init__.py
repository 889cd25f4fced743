"""Millions of positions: the stored values, run through the kernel."""

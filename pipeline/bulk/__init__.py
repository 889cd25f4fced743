"""Millions of positions or games at a time: grading and simulation."""

"""Queries that answer what players ask."""

"""The SQL behind every lookup."""

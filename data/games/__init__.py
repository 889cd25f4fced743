"""The built-in games, one rules file each."""

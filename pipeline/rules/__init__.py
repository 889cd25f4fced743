"""What a game is: its rules file, what a roll scores, and every way to end a turn."""

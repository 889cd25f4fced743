"""What a game is: its rules file, and what a roll scores."""

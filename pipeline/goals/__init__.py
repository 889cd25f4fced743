"""What is played for, and what each way to end a turn pays for it. Start at goal.py."""

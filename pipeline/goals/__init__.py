"""What is played for, and the one evaluator that ranks a position's options for any of it. Start at goal.py."""

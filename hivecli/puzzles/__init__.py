"""Puzzles: their verdicts, solutions and themes, and mining them from games."""

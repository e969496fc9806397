"""The one place where a written move meets the board."""

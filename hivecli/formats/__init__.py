"""Text to Record, and a game back to text. `registry` lists the formats."""

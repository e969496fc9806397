"""Plain text and PGN."""

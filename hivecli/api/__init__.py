"""For Python callers: what the commands do to many games, with checked arguments."""

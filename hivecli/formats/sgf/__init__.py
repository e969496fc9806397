"""BoardSpace SGF."""

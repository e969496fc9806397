"""Many games: streaming, workers, selection, sorting and statistics."""

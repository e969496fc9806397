"""The tree of moves, its nodes and boards, and their copies and comparisons."""

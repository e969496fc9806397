"""The one game tree, and what builds, explains, repairs and compares it."""

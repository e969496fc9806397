"""Replays what was written against the rules, and explains what they refuse."""

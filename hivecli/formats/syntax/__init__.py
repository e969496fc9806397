"""Runs the Lark grammars, and holds what the readers share."""

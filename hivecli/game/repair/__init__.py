"""Finds the slips in a record that the referee refuses, and the edits that mend them."""

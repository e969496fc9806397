"""Findings, their codes and edits, and the words and limits that they speak of."""

"""Boards as terminal text, SVG and web pages."""

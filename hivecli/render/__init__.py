"""Draws games: as terminal text, pictures, articles and web pages."""

"""HOP, hivegame.com's one-line position."""

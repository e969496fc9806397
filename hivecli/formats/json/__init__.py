"""JSON: this project's own, and hivegame.com's."""

"""Paths, folders, archives and encodings, as streams of text. Nothing here knows about Hive."""

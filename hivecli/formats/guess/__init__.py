"""Every guess at what a file means, made in front of the strict readers.

Only the registry imports this package. docs/formats.md states each guess in a sentence.
"""

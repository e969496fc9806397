"""Knows a file by what it is, so that a link or another spelling of its name changes nothing."""

import os
import sys

FileId = tuple[int, int]  # the device, and the file's number on it


def file_id(path: str) -> FileId | None:
    """None if there is no such file. `-` is whatever standard input was redirected from."""
    try:
        status = os.fstat(sys.stdin.fileno()) if path == "-" else os.stat(path)
    except (OSError, ValueError, AttributeError):  # the last two, if standard input is no file
        return None
    return status.st_dev, status.st_ino


def is_same_file(a: str, b: str) -> bool:
    """Neither need exist yet."""
    return (file_id(a) or os.path.realpath(a)) == (file_id(b) or os.path.realpath(b))


def is_within(path: str, folder: str) -> bool:
    """Whether a path, which need not exist, is a folder or lies below it."""
    wanted, path = file_id(folder), os.path.realpath(path)
    while wanted and file_id(path) != wanted and path != os.path.dirname(path):
        path = os.path.dirname(path)
    return wanted is not None and file_id(path) == wanted

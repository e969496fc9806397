"""A small puzzle to vary, and a way to verify it."""

from support import hive, objects

HOP = "base,BAqGasa!6-s-Qg9+a3+S3-A2+A,w"
LINE = "wB1 wA1 bG1 bA3- wB1 -wA2"


def puzzle(moves=LINE, goal='[WinIn "2"]', hop=HOP):
    return f'[Position "{hop}"]\n{goal}\n\n{moves}\n'


def verify(text, *options):
    result = hive("verify", "-", "--format", "json", *options, input=text)
    return result.exit_code, objects(result)[0]

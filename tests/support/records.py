"""Records in each format and dialect, which several tests read."""

import json

from support import OPENING, one

PAIRS = list(zip(OPENING[::2], OPENING[1::2], strict=True))
NUMBERED = "\n".join(f"{n}. {move}" for n, move in enumerate(OPENING, 1))
SPELLINGS = {
    "plain": "\n".join(OPENING),
    "numbered": NUMBERED,
    "no space after the number": NUMBERED.replace(". ", "."),
    "lower case": NUMBERED.lower(),
    "upper case": NUMBERED.upper(),
    "dashes": NUMBERED.replace("-", "\u2013"),
    "no-break spaces": NUMBERED.replace(" ", "\u00a0"),
    "double spaced": NUMBERED.replace("\n", "\n\n"),
    "indented": "  " + NUMBERED.replace("\n", " \n  "),
    "one line": " ".join(OPENING),
    "commas": "\n".join(f"{n}. {w}, {b}" for n, (w, b) in enumerate(PAIRS, 1)),
    "ellipses": "\n".join(f"{n}. {w}\n{n}... {b}" for n, (w, b) in enumerate(PAIRS, 1)),
    "same number twice": "\n".join(f"{n}. {w}\n{n}. {b}" for n, (w, b) in enumerate(PAIRS, 1)),
    "tabs": "Turn\tWhite\tBlack\n"
    + "\n".join(f"{n}\t{w}\t{b}" for n, (w, b) in enumerate(PAIRS, 1)),
    "csv": "Turn,White,Black\n"
    + "\n".join(f'{n},"{w}","{b}"' for n, (w, b) in enumerate(PAIRS, 1)),
    "semicolons": "Turn;White;Black\n"
    + "\n".join(f"{n};{w};{b}" for n, (w, b) in enumerate(PAIRS, 1)),
    "markdown": "| # | White | Black |\n|---|---|---|\n"
    + "\n".join(f"| {n} | {w} | {b} |" for n, (w, b) in enumerate(PAIRS, 1)),
    "brackets": "[wS1 ]\n" + "\n".join(f"[{move}]" for move in OPENING[1:]),
    "first move dot": "\n".join(["wS1 .", *OPENING[1:]]),
    "title": "2026 club night, round 2\n==========\n\n" + NUMBERED,
    "headers": "White: one\nBlack: two\nDate: 3 May 2026\n\n" + NUMBERED,
    "tags": '[GameType "Base"]\n[White "one"]\n\n' + NUMBERED + "\n\nInProgress",
    "smart quotes": "[GameType \u201cBase\u201d]\n[white \u201cone\u201d]\n" + NUMBERED,
    "game type line": "Base\n" + NUMBERED,
    "remarks": "# a remark\n"
    + NUMBERED.replace("3. wQ wS1-", "3. wQ wS1- ; so early")
    + " // the end",
    "comments": NUMBERED.replace("2.", '{1. wQ\n\n[White "x"]\n1. wS1 wQ\\} 2.'),
    "annotations": NUMBERED.replace("wS1-", "wS1-!? $3").replace("wS1/", "wS1/ ??"),
    "variation": NUMBERED.replace("2.", "(\n1. wG1 (1. wA1) 2. bA1 wG1-)\n2."),
    "empty rows": NUMBERED + "\n7.\n8.\n",
}
STRING = "Base;InProgress;White[4];" + ";".join(OPENING)
HISTORY = "wS1 ;" + ";".join(OPENING[1:]) + ";"
API_GAME = {
    "game_type": "Base",
    "game_status": "InProgress",
    "conclusion": "Unknown",
    "history": HISTORY,
}
ECHOES = "".join(
    f"play {move}\n{one(OPENING[:ply]).write('uhp')}ok\n" for ply, move in enumerate(OPENING, 1)
)
DIALECTS = {
    "wrapped after": STRING.replace(";", ";\n"),
    "wrapped before": STRING.replace(";", "\n;"),
    "one a line": "Base;InProgress;White[4]\n" + "\n".join(OPENING),
    "before ok": STRING + "\nok",
    "newgame": f"newgame {STRING}\nok\nbestmove depth 1\nwQ wS1\\\nok\nquit",
    "transcript": f"id x 1\nMosquito;Pillbug\nok\nnewgame\nBase;NotStarted;White[1]\nok\n"
    f"{ECHOES}play bQ\ninvalidmove no\nok",
    "commands alone": "newgame Base\n"
    + "".join(f"play {m}\n" for m in OPENING)
    + "play wQ wA1-\nundo",
    "link": "See https://example.org/analysis?move=2&uhp=" + STRING.replace(" ", "%20") + "&x=1",
    "form link": "https://example.org/?uhp=" + STRING.replace(" ", "+").replace(";", "%3B"),
    "csv column": f"id,game,rating\n17,{STRING},1500",
    "first column": f"game\tid\n{STRING}\t17",
    "markdown table": f"| id | game |\n|---|---|\n| 1 | `{STRING}` |".replace("`", ""),
    "export": f"id,type,status,end,history\nab1,Base,InProgress,Unknown,{HISTORY}",
    "api": json.dumps(
        {"success": True, "data": {"games": [API_GAME], "next": {"id": 1}}}, indent=1
    ),
    "no spaces": "\n".join(["WS1", "BG1-WS1", "WQWS1-", "BQ-BG1", "WA1WS1/", "BA1BQ/"]),
    "no colours": "white=a\n1. " + "\n".join(move[1:] for move in OPENING),
    "no numbers": "\n".join(OPENING).replace("1", ""),
}
FULL_FORMATS = ["text", "pgn", "sgf", "json"]
ANNOTATED = """[Event "e"] [Custom "kept"] [Termination "time"]
{before} 1. wS1! {one} {two} ({first} 1. wG1?! 2. bA1 wG1- (2. bB1 -wG1 {deep})) (1. wA1)
2. bG1 -wS1 $14 3. wQ wS1- (3. wA2 wS1- 4. bQ -bG1) 0-1
"""


def everything(game):
    facts = (game.status, game.game_type, game.tags, game.result, game.termination)
    return (*facts, game.comments, game.plies, game.goal, game.solution)


CLOCKED = """(;GM[27]SU[hive]P0[id "a"]P1[id "b"]
; P0[0 Start P0]
; P0[1 Pick W 1 wS1]TM[5]
; P0[2 Dropb wS1 N 13 .]TM[10]
; P0[3 Done]TM[11]
; P1[4 Move B bG1 M 13 -wS1] TM[20]
;TM[21] P1[5 Done]
; P0[6 Resign]TM[30]
; P0[7 Done]TM[31]
)"""
START = "0 Move W wS1 N 13 .|0 Done|1 Move B bG1 M 13 -wS1|1 Done"
TWO = ["wS1", "bG1 -wS1"]


def sgf(commands, header="SU[hive-plm]"):
    nodes = [f"; P{command[0]}[{n} {command[2:]}]" for n, command in enumerate(commands.split("|"))]
    return "(;\nGM[27]VV[1]\n" + header + "\n" + "\n".join(nodes) + "\n;\nP0[time 0:01:00 ]\n)\n"

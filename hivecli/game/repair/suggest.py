"""Adds the likely fix to a refused move's finding, by `hive fix`'s search on a small budget."""

from hivecli.diagnostics.words import counted
from hivecli.formats.notation import move_text
from hivecli.formats.record import NOWHERE, UNSTATED, WrittenMove
from hivecli.game.referee.replay import Refused
from hivecli.game.repair.doubt import UNCHECKED, doubt_about_rows, is_a_guess, other_explanation
from hivecli.game.repair.header import game_type_that_fits
from hivecli.game.repair.numbers import gaps_in
from hivecli.game.repair.search import Reading, SlipSearch
from hivecli.game.repair.slips import CHANGED, DOUBLED, MISSING, Slip
from hivecli.rules.pieces import GAME_TYPE_NAMES

_BUDGET = 100_000
_RIVAL_BUDGET = 10_000  # enough for the places nearest to the refused move
_MOST_SLIPS = 3
_MOST_TIES = 3


def suggest(refusal: Refused) -> None:
    finding, history, start, line, refused, record, passage = refusal
    result = record.result() if record and line is record.moves else ""
    if finding.code == "ambiguous" or any(move.place > NOWHERE for move in line):
        return
    if record and passage and line is record.moves:
        passes = len(history.moves) - refused
        gaps = [gap for at, gap in gaps_in(record, passage.text).items() if at <= refused]
        if sum(map(len, gaps)) - passes > 1:  # no other move is to blame for what is not there
            finding.help.append("the move numbers skip some plies: `hive fix` looks for them")
            return
        game_type = game_type_that_fits(record, history.position.tournament)
        if game_type != UNSTATED:
            name = GAME_TYPE_NAMES[game_type]
            finding.help.append(f"is the game type wrong? In {name} every move is legal.")
            return
    history = history.copy()
    history.rewind(start)
    search = SlipSearch(history, result, {}, _BUDGET)
    repairs = [found for found in search.readings(line, _MOST_SLIPS) if not found.other_result]
    furthest = search.furthest
    likeliest = repairs[0] if repairs else furthest
    text = passage.text if record and passage and line is record.moves else ""
    if likeliest and text and (doubt := doubt_about_rows(likeliest.slips, line, text, refused, {})):
        finding.help.append(doubt)
        return
    if not repairs and furthest and len(line) + 1 - furthest.left > refused + 1:
        followed = counted(len(line) - furthest.left - refused, "more move")
        then = f" Then {followed} can be played, but not the rest."
        repairs = [furthest]
    elif not repairs or (
        finding.code == "game-over"
        and repairs[0].slips[0].kind != DOUBLED
        and refused == len(line) - 1
    ):
        return
    else:
        then = _what_follows(repairs[0], refused == len(line) - 1)

    def place(move: WrittenMove) -> str:
        if move is line[refused] or passage is None or move not in line:
            return ""
        ply = (finding.ply or 0) + line.index(move) - refused
        return f" at ply {ply}, on line {passage.place(move.start)[0]}"

    firsts = [repair.slips[0] for repair in repairs]
    questions = list(dict.fromkeys(_question(slip, place(slip.written)) for slip in firsts))
    finding.help.append(questions[0] + then)
    finding.help += [f"or {other}" for other in questions[1:_MOST_TIES]]
    if len(questions) > _MOST_TIES:
        finding.help.append(
            f"{len(questions) - _MOST_TIES} more fit as well: `hive fix` lists them"
        )
    if repairs[0].left or sum(map(is_a_guess, repairs[0].slips)) > 1:
        return  # a program may apply `finding.fix`, so it is only a change that is enough
    if passage and len(repairs) == 1:
        doubt = other_explanation(search, line, repairs[0], passage, _RIVAL_BUDGET)
        finding.help += [f"or {doubt}"] if doubt not in ("", UNCHECKED) else []
    here = [slip for slip in firsts if slip.kind == CHANGED and slip.written is line[refused]]
    if here:
        finding.fix = move_text(here[0].other)


def _what_follows(repair: Reading, is_last: bool) -> str:
    if len(repair.slips) > 1:
        others = counted(len(repair.slips) - 1, "more change")
        return f" It is a guess: the game replays only with {others}. See `hive fix`."
    return (
        "" if is_last and repair.slips[0].kind == CHANGED else " The rest of the game then replays."
    )


def _question(slip: Slip, place: str) -> str:
    if slip.kind == CHANGED:
        return f"did you mean `{move_text(slip.other)}`{place} ({slip.why})?"
    if slip.kind == MISSING:
        return (
            f"is `{move_text(slip.other)}` missing before {'the' if place else 'this'} move{place}?"
        )
    if slip.kind == DOUBLED:
        return f"is `{move_text(slip.written)}`{place} written twice?"
    return f"are `{move_text(slip.written)}`{place} and `{move_text(slip.other)}` swapped?"

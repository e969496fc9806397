"""Findings for people, in the manner of a compiler."""

from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.words import help_lines, length_text, outcome_text, plies_text, printable
from hivecli.report.model import GameReport, Shown

_RED, _YELLOW = ";31", ";33"


def headline(finding: Finding) -> str:
    return (f"ply {finding.ply}: " if finding.ply else "") + finding.message


def width_of_text(text: str) -> int:
    """The columns that a text takes in a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # here, since most runs need no rich, which is slow to load

    return cell_len(text)


def _finding_text(source: str, shown: Shown, colour: bool = False) -> str:
    finding = shown.finding
    tint = _RED if shown.fails else _YELLOW

    def styled(text: str, tint: str = "") -> str:
        return f"\x1b[1{tint}m{text}\x1b[0m" if colour else text

    place = styled(f"{printable(source)}:{finding.line}:{finding.column}:")
    label = styled(f"{finding.severity}[{finding.code}]:", tint)
    lines = [f"{place} {label} {printable(headline(finding))}"]
    margin = " " * (len(str(finding.line)) + 2)
    if shown.excerpt.strip():
        excerpt, (start, length) = printable(shown.excerpt), shown.caret
        carets = "^" * max(width_of_text(excerpt[start : start + length]), 1)
        lines.append(f"  {finding.line} | {excerpt}")
        lines.append(f"{margin} | {' ' * width_of_text(excerpt[:start])}{styled(carets, tint)}")
    for first, *more in map(help_lines, finding.help):
        lines.append(f"{margin} = {styled('help:')} {first}")
        lines += [f"{margin}         {line}" for line in more]
    if shown.board:
        lines.append(shown.board.rstrip("\n"))
    return "\n".join(lines) + "\n"


def findings_text(report: GameReport, colour: bool = False) -> str:
    return "".join(
        _finding_text(report.source, shown, colour)
        for shown in report.findings
        if not shown.accepted
    )


def game_line(report: GameReport, numbered: bool) -> str:
    """One line on a game, such as ``game.txt: valid, Base, 31 plies, White won``.

    A puzzle's starts with its verdict: ``a.txt: no-win, win in 3 plies (2 moves), Base, 0 plies``.
    """
    name = printable(report.source) + (f", game {report.game}" if numbered else "")
    facts = [report.status, report.game_type, plies_text(report.plies)]
    outcome = outcome_text(report.result or "", report.termination or "")
    is_unexplained = outcome and not report.termination
    facts.append(f"{outcome} with no surround and no known ending" if is_unexplained else outcome)
    if report.puzzle:
        verb = "defend" if "holding_moves" in report.puzzle else "win"
        facts[:1] = [report.puzzle["verdict"], f"{verb} in {length_text(report.puzzle['plies'])}"]
    return f"{name}: {', '.join(filter(None, facts))}\n"

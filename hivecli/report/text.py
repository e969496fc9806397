"""Findings for people, in the manner of a compiler."""

import unicodedata

import click

from hivecli.diagnostics.findings import ERROR, Finding
from hivecli.diagnostics.words import outcome_text, plies_text, printable
from hivecli.report.model import GameReport, Shown


def headline(finding: Finding) -> str:
    return (f"ply {finding.ply}: " if finding.ply else "") + finding.message


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def finding_text(source: str, shown: Shown, colour: bool = False) -> str:
    finding = shown.finding
    tint = "red" if finding.severity == ERROR else "yellow"

    def styled(text: str, fg: str | None = None) -> str:
        return click.style(text, fg=fg, bold=True) if colour else text

    place = styled(f"{printable(source)}:{finding.line}:{finding.column}:")
    label = styled(f"{finding.severity}[{finding.code}]:", tint)
    lines = [f"{place} {label} {printable(headline(finding))}"]
    margin = " " * (len(str(finding.line)) + 2)
    if shown.excerpt.strip():
        excerpt, (start, length) = printable(shown.excerpt), shown.caret
        carets = "^" * max(_width(excerpt[start : start + length]), 1)
        lines.append(f"  {finding.line} | {excerpt}")
        lines.append(f"{margin} | {' ' * _width(excerpt[:start])}{styled(carets, tint)}")
    lines += [f"{margin} = {styled('help:')} {printable(text)}" for text in finding.help]
    if shown.board:
        lines += ["", shown.board]
    return "\n".join(lines) + "\n"


def findings_text(report: GameReport, colour: bool = False) -> str:
    return "".join(finding_text(report.source, shown, colour) for shown in report.findings)


def game_line(report: GameReport, numbered: bool) -> str:
    """``game.txt: valid, Base, 31 plies, White won``"""
    name = printable(report.source) + (f", game {report.game}" if numbered else "")
    facts = [report.status, report.game_type, plies_text(report.plies)]
    facts.append(outcome_text(report.result or "", report.termination or ""))
    if report.puzzle:
        facts.append(f"win in {plies_text(report.puzzle['plies'])}: {report.puzzle['verdict']}")
    return f"{name}: {', '.join(filter(None, facts))}\n"

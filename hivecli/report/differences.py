"""What `hive diff` found, in words."""

from typing import Any

from hivecli.collection.matching import Card, Matching, Pair
from hivecli.diagnostics.words import listed, plies_text, printable
from hivecli.game.model.compare import KINDS, Comparison, Difference
from hivecli.game.model.contents import VARIATIONS
from hivecli.game.model.tree import GameTree
from hivecli.render.scene import Scene
from hivecli.render.terminal import side_by_side


def _alike_but_for(comparison: Comparison) -> str:
    changes = ["mirrored"] if comparison.symmetry >= 6 else []
    if comparison.symmetry % 6:
        changes.append(f"rotated {comparison.symmetry % 6 * 60} degrees clockwise")
    if comparison.renumbered:
        pairs = ", ".join(f"{a} is {b}" for a, b in sorted(comparison.renumbered.items()))
        changes.append(f"renumbered ({pairs})")
    return listed(changes) if changes else ""


def sentences(comparison: Comparison, positions_only: bool) -> list[str]:
    """Say how two games, called A and B, differ."""
    ply, (left, right) = comparison.ply, comparison.moves
    change = _alike_but_for(comparison)
    if comparison.relation == "same":
        what = "position" if positions_only else "moves" if comparison.other else "game"
        lines = [f"The same {what}" + (f": B is A {change}." if change else ".")]
    elif ply is None or ply == 0:
        lines = [f"The {'final' if ply is None else 'starting'} positions differ."]
    elif comparison.relation == "prefix":
        short, long = "AB" if left is None else "BA"
        extra = abs(comparison.plies[0] - comparison.plies[1])
        lines = [
            f"{short} is a prefix of {long}: after {plies_text(ply - 1)}, {long} goes on for "
            f"{extra} more, from `{left or right}` at ply {ply}."
        ]
    else:
        lines = [f"The games first differ at ply {ply}: A plays `{left}`, B plays `{right}`."]
    if change and comparison.relation != "same":
        lines.append(f"Until then, B is A {change}.")
    if comparison.transposition:
        a, b = comparison.transposition
        when = f"ply {a}" if a == b else f"ply {a} of A and ply {b} of B"
        lines.append(f"They transpose back to one position after {when}.")
    lines += [printable(_sentence(difference)) for difference in comparison.differences]
    if comparison.uncounted:
        lines.append(
            f"The records differ in their {listed(comparison.uncounted)}: --all shows how."
        )
    return lines


def _sentence(difference: Difference) -> str:
    """Word one difference, as in ``Ply 3, comment: only A has "Too early".``"""
    _, subject, ply, line, *texts = difference
    if ply is not None:
        where = f"Ply {ply}" if ply else "At the start"
        subject = f"{where} in the variation `{line}`, {subject}" if line else f"{where}, {subject}"
    quote = "`" if difference.kind == VARIATIONS else '"'
    a, b = ("nothing" if text is None else f"{quote}{text}{quote}" for text in texts)
    if ply is not None and None in texts:
        return f"{subject}: only " + (f"B has {b}." if texts[0] is None else f"A has {a}.")
    return f"{subject}: A has {a}, B has {b}."


def _where(game: Card) -> dict[str, Any]:
    return {"source": game.source, "game": game.number, "line": game.line, "label": game.label}


def _pair_dict(pair: Pair) -> dict[str, Any]:
    return {"a": _where(pair.a), "b": _where(pair.b), **pair.comparison.as_dict()}


def collections_dict(matching: Matching) -> dict[str, Any]:
    other = {kind for pair in matching.changed + matching.alike for kind in pair.comparison.other}
    return {
        "same": matching.all_same,
        "unchanged": matching.same,
        "removed": [_where(game) for game in matching.removed],
        "added": [_where(game) for game in matching.added],
        "changed": [_pair_dict(pair) for pair in matching.changed],
        "alike": [_pair_dict(pair) for pair in matching.alike],
        "other": [kind for kind in KINDS if kind in other],
    }


def _name(game: Card) -> str:
    label = f" ({game.label})" if game.label else ""
    return printable(f"{game.source}, game {game.number}{label}")


def collections_text(matching: Matching) -> str:
    lines = [f"removed: {_name(game)}" for game in matching.removed]
    lines += [f"added: {_name(game)}" for game in matching.added]
    for a, b, how in matching.changed:
        lines.append(f"changed: {_name(a)} -> {_name(b)}")
        lines += [f"    {line}" for line in sentences(how, matching.criteria.position)]
    for a, b, how in matching.alike:
        lines.append(f"alike, but for the {listed(how.uncounted)}: {_name(a)} -> {_name(b)}")
    alike = len(matching.alike)
    lines.append(
        f"{matching.same - alike} the same, {f'{alike} alike, ' if alike else ''}"
        f"{len(matching.changed)} changed, "
        f"{len(matching.removed)} removed, {len(matching.added)} added."
    )
    if alike:
        lines[-1] += " --all shows how those that are alike differ."
    return "\n".join(lines)


def boards(
    a: GameTree, b: GameTree, comparison: Comparison, width: int, colour: bool, ascii: bool
) -> str:
    """Both positions just after the first difference, with the differing moves marked."""
    scenes = []
    for name, game in (("A", a), ("B", b)):
        plies = len(game.history.moves)
        ply = plies if comparison.ply is None else min(comparison.ply, plies)
        scenes.append((name, Scene.of_game(game, ply)))
    if not comparison.ply:
        for (_, scene), (_, other) in (scenes, scenes[::-1]):
            scene.mark_differences(other)
    return side_by_side(scenes, width, colour, ascii)

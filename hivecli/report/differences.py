"""What `hive diff` found, in words."""

from typing import Any

from hivecli.collection.matching import Card, Matching
from hivecli.diagnostics.words import listed, plies_text, printable
from hivecli.game.model.compare import Comparison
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
        what = "position" if positions_only else "game"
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
    for name, values in comparison.tags.items():
        a_text, b_text = ("nothing" if value is None else f'"{value}"' for value in values)
        lines.append(printable(f"{name}: A has {a_text}, B has {b_text}."))
    return lines


def _where(game: Card) -> dict[str, Any]:
    return {"source": game.source, "game": game.number, "line": game.line, "label": game.label}


def collections_dict(matching: Matching) -> dict[str, Any]:
    changes = zip(matching.changed, matching.comparisons, strict=True)
    return {
        "same": matching.all_same,
        "unchanged": matching.same,
        "removed": [_where(game) for game in matching.removed],
        "added": [_where(game) for game in matching.added],
        "changed": [{"a": _where(a), "b": _where(b), **how.as_dict()} for (a, b), how in changes],
    }


def _name(game: Card) -> str:
    label = f" ({game.label})" if game.label else ""
    return printable(f"{game.source}, game {game.number}{label}")


def collections_text(matching: Matching) -> str:
    lines = [f"removed: {_name(game)}" for game in matching.removed]
    lines += [f"added: {_name(game)}" for game in matching.added]
    for (a, b), how in zip(matching.changed, matching.comparisons, strict=True):
        lines.append(f"changed: {_name(a)} -> {_name(b)}")
        lines += [f"    {line}" for line in sentences(how, matching.criteria.position)]
    lines.append(
        f"{matching.same} the same, {len(matching.changed)} changed, "
        f"{len(matching.removed)} removed, {len(matching.added)} added."
    )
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

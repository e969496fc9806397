"""A game as one self-contained web page."""

import base64
import hashlib
import json
from html import escape
from string import Template

from hivecli.diagnostics.words import printable
from hivecli.formats.notation import move_text
from hivecli.formats.record import Notes, WrittenMove
from hivecli.formats.text.write import one_line
from hivecli.game.canonical import canonical
from hivecli.game.tree import Replay
from hivecli.render.scene import Scene, heading
from hivecli.render.svg import FONT, Frame, asset, definitions, pieces_in


def _paragraphs(texts: list[str], kind: str) -> str:
    lines = ("\n".join(map(printable, text.split("\n"))) for text in texts)
    return "".join(f'<p class="{kind}">{escape(text)}</p>' for text in lines)


def _item(ply: int, move: WrittenMove) -> str:
    notes = move.notes or Notes()
    variations = [f"({one_line(line, ply)})" for line in notes.variations]
    return (
        f'<li>{_paragraphs(notes.before, "comment")}<button data-ply="{ply}">'
        f"<span>{ply}.</span> {escape(move_text(move) + notes.annotation)}</button>"
        f"{_paragraphs(notes.comments, 'comment')}{_paragraphs(variations, 'variation')}</li>"
    )


def page(game: Replay, ply: int, piece: int | None = None) -> str:
    """The page opens at `ply`."""
    record = canonical(game, renumber=False)
    scenes = list(Scene.sequence(game, 0, piece))
    frame = Frame(scenes)
    captions = [scene.caption() for scene in scenes]
    frames = [[frame.draw(scene), caption] for scene, caption in zip(scenes, captions, strict=True)]
    items = [_item(n, move) for n, move in enumerate(record.moves + record.solution, 1)]
    script = asset("page.js")
    return Template(asset("page.html")).substitute(
        title=escape(heading(game) or "A game of Hive"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=asset("page.css"),
        font=FONT,
        width=frame.width,
        height=frame.height,
        definitions=definitions(pieces_in(scenes[0])),
        board=frames[ply][0],
        caption=escape(captions[ply]),
        ply=ply,
        comments=_paragraphs(record.comments, "comment"),
        moves="\n".join(items),
        frames=json.dumps(frames).replace("<", "\\u003c"),
    )

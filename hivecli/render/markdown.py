"""A game as an article in Markdown, with its diagrams in files beside it."""

from collections.abc import Iterator
from urllib.parse import quote

from hivecli.game.model.node import Node
from hivecli.game.referee.throws import throw_text
from hivecli.render.article import (
    UNTITLED,
    Article,
    Block,
    Comment,
    Diagram,
    Moves,
    Remark,
    Variation,
    annotation_text,
    facts,
)
from hivecli.render.prose import as_markdown, isolated, markdown_line
from hivecli.render.scene import heading
from hivecli.render.svg import diagram
from hivecli.render.terminal import Look, picture


class MarkdownArticle:
    """`text` links to the SVG `diagrams`, whose names start with `stem`.

    With no stem there is nowhere to put files, and the diagrams are drawn in the text.
    """

    def __init__(self, article: Article, stem: str | None, piece: int | None, bare: bool) -> None:
        self._article, self._stem, self._piece, self._bare = article, stem, piece, bare
        self.diagrams: dict[str, str] = {}
        title = markdown_line(heading(article.game, isolated)) or UNTITLED
        about = "\n".join(
            f"- {markdown_line(isolated(name))}: {markdown_line(isolated(value))}"
            for name, value in facts(article.game)
        )
        body = self._paragraphs(article.blocks, is_main=True)
        self.text = "\n\n".join([f"# {title}", *body, "---", about]) + "\n"

    def _paragraphs(self, blocks: list[Block], is_main: bool) -> Iterator[str]:
        for block in blocks:
            match block:
                case Moves(nodes):
                    moves = " ".join(map(self._move, nodes))
                    yield f"**{moves}**" if is_main else moves
                case Comment(_, text):
                    yield as_markdown(text)
                case Remark(_, text, _):
                    yield f"*{markdown_line(isolated(text))}*"
                case Diagram():
                    yield self._diagram(block)
                case Variation(inner):
                    lines = "\n\n".join(self._paragraphs(inner, is_main=False)).split("\n")
                    yield "\n".join(f"> {line}" if line else ">" for line in lines)

    def _move(self, node: Node) -> str:
        text = f"`{node.ply}. {node.move}{annotation_text(node)}`"
        throwers = self._article.steps[node].throwers
        return f"{text} ({throw_text(throwers)})" if throwers else text

    def _diagram(self, block: Diagram) -> str:
        scene = self._article.scene(block, self._piece)
        if self._stem is None:
            return f"```text\n{picture(scene, '', Look(ascii=True), self._bare)}```"
        name = f"{self._stem}-diagram-{len(self.diagrams) + 1}.svg"
        self.diagrams[name] = diagram(scene, bare=self._bare)
        described = scene.caption(". ").replace("\\", "\\\\")
        return f"![{described}]({quote(name, errors='surrogateescape')})"

"""A game as an article in Markdown, with its diagrams in files beside it."""

from collections.abc import Iterator

from hivecli.game.model.node import Node
from hivecli.game.referee.resolve import throw_text
from hivecli.render.article import (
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
from hivecli.render.files import STEM, File, Picture
from hivecli.render.prose import as_markdown, isolated, markdown_line
from hivecli.render.svg import diagram
from hivecli.render.terminal import Look, picture


def markdown(
    article: Article, title: str, piece: int | None, bare: bool, has_folder: bool
) -> Picture:
    """Set an article as Markdown. With no folder for SVG files, diagrams are drawn in the text."""
    setter = _Typesetter(article, piece, bare, has_folder)
    about = "\n".join(
        f"- {markdown_line(isolated(name))}: {markdown_line(isolated(value))}"
        for name, value in facts(article.game)
    )
    body = setter.paragraphs(article.blocks, is_main=True)
    return Picture(
        "\n\n".join([f"# {markdown_line(title)}", *body, "---", about]) + "\n",
        tuple(setter.diagrams),
    )


class _Typesetter:
    def __init__(self, article: Article, piece: int | None, bare: bool, has_folder: bool) -> None:
        self._article, self._piece, self._bare, self._has_folder = article, piece, bare, has_folder
        self.diagrams: list[File] = []

    def paragraphs(self, blocks: list[Block], is_main: bool) -> Iterator[str]:
        for block in blocks:
            match block:
                case Moves(nodes):
                    moves = ", ".join(map(self._move, nodes))
                    yield f"**{moves}**" if is_main else moves
                case Comment(_, text):
                    yield as_markdown(text)
                case Remark(_, text, _):
                    yield f"*{markdown_line(isolated(text))}*"
                case Diagram():
                    yield self._diagram(block)
                case Variation(inner):
                    lines = "\n\n".join(self.paragraphs(inner, is_main=False)).split("\n")
                    yield "\n".join(f"> {line}" if line else ">" for line in lines)

    def _move(self, node: Node) -> str:
        text = f"`{node.ply}. {node.move}{annotation_text(node)}`"
        throwers = self._article.steps[node].throwers
        return f"{text} ({throw_text(throwers)})" if throwers else text

    def _diagram(self, block: Diagram) -> str:
        scene = self._article.scene(block, self._piece)
        if not self._has_folder:
            return f"```text\n{picture(scene, '', Look(ascii=True), self._bare)}```"
        name = f"-diagram-{len(self.diagrams) + 1}.svg"
        self.diagrams.append(File(name, diagram(scene, bare=self._bare, is_small=True)))
        described = scene.caption(". ").replace("\\", "\\\\")
        return f"![{described}]({STEM}{name})"

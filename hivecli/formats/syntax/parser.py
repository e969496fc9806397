"""Runs a grammar over the text of one game, a token at a time."""

from collections.abc import Iterator

from lark import Token, UnexpectedCharacters, UnexpectedToken

from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import ReadError
from hivecli.formats.syntax.tables import parser


def tokens(grammar: str, text: str) -> Iterator[tuple[str, int, int]]:
    """Each token's type, start and end, as the parser accepts it.

    A reader builds its Record from these, so it keeps all that precedes a syntax error.
    """
    state = parser(grammar).parse_interactive(text)
    try:
        lexed = state.lexer_thread.lex(state.parser_state)  # type: ignore[no-untyped-call]
        for count, token in enumerate(lexed):
            if count == limits.ITEMS:
                message = f"this game is over the limit of {count:,} comments and other items"
                raise ReadError(message, (token.start_pos, token.start_pos + 1), "limit")
            state.feed_token(token)
            yield token.type, token.start_pos, token.start_pos + len(token)
        state.feed_token(Token("$END", "", len(text.rstrip())))
    except UnexpectedToken as error:
        raise _syntax_error(grammar, text, error.token.start_pos, error.token.type) from None
    except UnexpectedCharacters as error:
        raise _syntax_error(grammar, text, error.pos_in_stream or 0, "") from None


def _syntax_error(grammar: str, text: str, at: int, found: str) -> ReadError:
    from hivecli.formats.syntax.complaints import complain

    return complain(grammar, text, at, found)

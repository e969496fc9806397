"""A still picture as PNG, through resvg."""

_ZOOM = 1.5


def png(svg: str) -> bytes:
    """The font that comes with the package draws Latin, Greek and Cyrillic letters on any machine.

    The machine's own fonts serve for other scripts in a heading.
    """
    # Loading these would slow every command that draws no PNG.
    import font_source_sans_pro as font
    import resvg_py

    picture: bytes = resvg_py.svg_to_bytes(
        svg_string=svg,
        zoom=_ZOOM,
        font_files=[font.SourceSansPro, font.SourceSansProBold],
    )
    return picture

"""Turns a note into what the client can show: Markdown with a thumbnail, or plain text."""

from __future__ import annotations

import re
from collections.abc import Generator
from typing import Any, TypeVar

from lsprotocol import types as lsp

from matls.core.answers import Note, Picture
from matls.core.looks import CannotDraw, Look, is_approximate
from matls.core.text import markdown_text
from matls.server import internals

_SIDE = 128
T = TypeVar("T")
# A pygls handler that may hand a step to another thread, and carries on there.
Threaded = Generator[Any, Any, T]

_MARKUP = r"^```\w*\n((?s:.*?))\n```$|(`+) ?(.+?) ?\2(?!`)|\\([!-/:-@\[-`{-~])|\*\*"


def text_only(markdown: str, takes_markdown: bool) -> lsp.MarkupContent:
    if takes_markdown:
        return lsp.MarkupContent(lsp.MarkupKind.Markdown, markdown)
    plain = re.sub(
        _MARKUP, lambda match: match[1] or match[3] or match[4] or "", markdown, flags=re.M
    )
    return lsp.MarkupContent(lsp.MarkupKind.PlainText, plain)


def documentation(content: lsp.MarkupContent) -> lsp.MarkupContent | str:
    """A client that names no format takes only a bare string."""
    return content if content.kind == lsp.MarkupKind.Markdown else content.value


def with_picture(
    note: Note, takes_markdown: bool, takes_pictures: bool
) -> Threaded[lsp.MarkupContent]:
    """Decoding is done on another thread, so that it holds up no keystroke."""
    markdown = note.markdown
    if note.picture and takes_markdown and takes_pictures:
        markdown += "\n\n" + (yield _picture, (note.picture,), None)
    return text_only(markdown, takes_markdown)


@internals.threaded
def _picture(look: Look | Picture) -> str:
    from matls.images.drawing.cards import card, data_address

    try:
        address = data_address(card(look, _SIDE))
    except CannotDraw as reason:
        return f"No picture: {markdown_text(str(reason))}"
    return f"![preview]({address})" + "\n\nThe picture is approximate." * is_approximate(look)

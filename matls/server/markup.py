"""Turns a note into what the client can show: Markdown with a thumbnail, or plain text."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Generator
from functools import lru_cache
from typing import Any, TypeVar

from lsprotocol import types as lsp

from matls.core.answers import Note, Picture
from matls.images.thumbnail import thumbnail
from matls.server import internals
from matls.workspace import disk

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
        address = yield _picture, (note.picture,), None
        markdown += f"\n\n![preview]({address})" if address else ""
    return text_only(markdown, takes_markdown)


@internals.threaded
def _picture(picture: Picture) -> str | None:
    try:
        status = os.stat(picture.path)
    except OSError:
        return None
    return _thumbnail(picture, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=64)
def _thumbnail(picture: Picture, *version: int) -> str | None:
    try:
        with disk.open_file(picture.path) as file:
            if picture.part is None:
                return thumbnail(file)
            file.seek(picture.part.start)
            return thumbnail(io.BytesIO(file.read(picture.part.end - picture.part.start)))
    except disk.Unreadable:
        return None

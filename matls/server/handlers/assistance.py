"""Hover and signature help."""

from __future__ import annotations

import os

from lsprotocol import types as lsp

from matls.config import CONFIG_NAME
from matls.features.hover import hover
from matls.server.core import Server
from matls.server.markup import Threaded, documentation, text_only, with_picture


def hover_at(ls: Server, params: lsp.HoverParams) -> Threaded[lsp.Hover | None]:
    path = ls.documents.path(params.text_document.uri)
    if path and os.path.basename(path) == CONFIG_NAME:
        from matls.config import editing

        lines = ls.lines(path)
        found = ls.answer("hover", lambda: editing.hover(lines.data, lines.offset(params.position)))
    else:
        found, lines = ls.at_cursor("hover", params, hover)
    if found is None:
        return None
    content = yield from with_picture(found.note, ls.client.markdown_hovers, ls.client.pictures)
    return lsp.Hover(content, lines.range(found.span))


def signature_help(ls: Server, params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    found, _ = ls.at_cursor("signature", params, lambda file, kind, at: kind.signature(file, at))
    if found is None:
        return None
    note = documentation(text_only(found.markdown, ls.client.markdown_signatures))
    parameters = [lsp.ParameterInformation(each) for each in found.parameters]
    signature = lsp.SignatureInformation(found.label, note, parameters)
    return lsp.SignatureHelp([signature], 0, found.active)

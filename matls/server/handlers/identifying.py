"""`matls/identify`: tells our editor clients whose file a document is.

Other tools use the same extensions, so a client leaves a file as it is until this says otherwise.
"""

from __future__ import annotations

import os
import re
from typing import Any

from matls import formats
from matls.check.recognition import Recognition
from matls.config import CONFIG_NAME
from matls.formats.base import Lookalike
from matls.formats.base.keyed import KeyedKind
from matls.server import internals
from matls.server.core import Server
from matls.workspace.disk import Unreadable

METHOD = "matls/identify"
# Tells the client to ask again of each document.
CHANGED = "matls/settingsChanged"


def identify(ls: Server, params: Any) -> dict[str, object]:
    """Takes a `uri`, and the `text` of a document that is not open in the server.

    `owner` is "matls", "other", or "undecided" for text that is barely begun. `language` is the
    one to give the file, if its own will not do. A file that is ours only through `matlint.toml`
    is `declared`, and is to be served `alone` if a JSON service would repeat or contradict us.
    """
    path, checker = ls.documents.path(params.uri), ls.checker
    if path:
        folder = os.path.dirname(path)
        ls.incremental.workspace.track((_tell, ls, folder), lambda: ls.checker.settings(folder))
        if os.path.basename(path) == CONFIG_NAME:
            return {"owner": "matls", "language": None}
    if path and (text := getattr(params, "text", None)) is not None:
        checker = checker.on_copy()
        checker.workspace.buffers[path] = text.encode(errors="replace")
    recognised = ls.answer(
        "identify", lambda: checker.recognise_even_excluded(path) if path else None
    )
    if recognised is None or path is None:
        return {"owner": "other", "language": None}
    _, format, kind = recognised
    if isinstance(kind, Lookalike):
        return {"owner": "undecided" if kind.may_become else "other", "language": None}
    if format not in formats.ROWS:
        language = formats.DECLARED_LANGUAGE if isinstance(kind, KeyedKind) else None
        alone = ls.answer("identify alone", lambda: _needs_no_other(recognised))
        return {"owner": "matls", "language": language, "declared": True, "alone": alone}
    return {"owner": "matls", "language": formats.language_of(format, os.path.basename(path))}


def _needs_no_other(recognised: Recognition) -> bool:
    """A JSON service would refuse its comments, or apply the schema that it names once more."""
    file = recognised.file
    declaration = file.settings.declaration_for(file.path)
    try:
        names_schema = re.search(rb'"\$schema"\s*:', file.read())
    except Unreadable:
        names_schema = None
    return bool(declaration and (declaration.allows_comments or names_schema))


def _tell(ls: Server, folder: str) -> None:
    """The settings in force in a folder that the client has asked about are no longer the same."""
    internals.notify(ls, CHANGED)

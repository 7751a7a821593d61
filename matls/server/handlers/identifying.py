"""`matls/identify`: tells our editor clients whose file a document is.

Other tools use the same extensions, so a client leaves a file as it is until this says otherwise.
"""

from __future__ import annotations

import os
from typing import Any

from matls import formats
from matls.formats.base import Lookalike
from matls.server.core import Server

METHOD = "matls/identify"


def identify(ls: Server, params: Any) -> dict[str, str | None]:
    """Takes a `uri`, and the `text` of a document that is not open in the server.

    `owner` is "matls", "other", or "undecided" for text that is barely begun. `language` is the
    one to give the file, if its own will not do.
    """
    path, checker = ls.documents.path(params.uri), ls.checker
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
    return {"owner": "matls", "language": formats.language_of(format, os.path.basename(path))}

"""A PNG's header, for the checks and hovers that need no pixels."""

from __future__ import annotations

from matls.images import png
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable


def header_of(workspace: Workspace, path: str) -> png.Header | str:
    """The header, or why there is none. Call it through `memo`."""
    try:
        return png.read_header(workspace.head(path, png.HEADER_SIZE))
    except (Unreadable, png.Damaged) as fault:
        return str(fault)

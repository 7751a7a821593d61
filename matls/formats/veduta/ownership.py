"""Tells Veduta's sources from other tools' files with the same suffixes, such as Valve's."""

from __future__ import annotations

import os
import re

from matls.formats.base import Lookalike
from matls.formats.veduta import project
from matls.formats.veduta.policy import JSON
from matls.formats.veduta.project import SOURCE_TYPES, SourceType
from matls.syntax.conflicts import without_markers
from matls.syntax.encoding import legible
from matls.syntax.json import is_barely_begun, opens_an_object
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File

_HEAD = 1 << 20
_SIGNATURE = b'"veduta"'
_GAP = rb"(?:\s++|//[^\n]*+|/\*(?s:.*?)\*/)*+"
_KEY_VALUES = rb'%s(?:<!--|#(?:base|include)\b|"?\w++"?%s[{"])' % (_GAP, _GAP)
_SANDBOX_KEY = rb'"(?:Sequences|Images|InputColorSpace|Output[A-Z]\w++|__references)"\s*+:'
_SUFFIXES = (*(each.suffix for each in SOURCE_TYPES), ".json")


def _text(workspace: Workspace, path: str) -> bytes:
    try:
        return without_markers(legible(workspace.head(path, _HEAD)))
    except Unreadable:
        return b""  # The check will say why.


def has_signature(workspace: Workspace, path: str) -> bool:
    return _SIGNATURE in _text(workspace, path)


def _holds_signed_file(workspace: Workspace, folder: str) -> bool:
    names = (each for each in workspace.listing(folder).files if each.endswith(_SUFFIXES))
    return any(has_signature(workspace, os.path.join(folder, name)) for name in names)


def foreign(file: File, source: SourceType, *, is_in_project: bool) -> Lookalike | None:
    """None if a file that the engine does not load is Veduta's all the same."""
    text = _text(file.workspace, file.path)
    if _SIGNATURE in text:
        return None
    if re.match(_KEY_VALUES, text):
        return Lookalike("a Valve Source 2 file")
    if opens_an_object(text) and re.search(_SANDBOX_KEY, text):
        return Lookalike("an s&box file")
    if is_in_project:
        return None
    if source in (project.MATERIAL, project.TEXTURE) and (
        re.fullmatch(rb"\s*+(?:\{\s*+\}\s*+)?", text)
        or (opens_an_object(text) and _has_own_key(text, source))
        or file.workspace.memo(_holds_signed_file, file.folder)
    ):
        return None
    reason = 'it has no "veduta" header, and no veduta.json is above it'
    return Lookalike(reason, source.kind if is_barely_begun(text) else None)


def _has_own_key(text: bytes, source: SourceType) -> bool:
    root = JSON.read(text)
    return isinstance(root, dict) and any(map(source.kind.shape.field, root))

"""Tells the engine's scenes and projects, its *documents*, from other files of those names."""

from __future__ import annotations

from matls.syntax.conflicts import without_markers
from matls.syntax.encoding import legible
from matls.syntax.json import past_comments
from matls.workspace.disk import TooLarge
from matls.workspace.file import File

PROJECT_NAME = "project.json"
SCENE_ENDINGS = (".scene", ".box", ".scene.json")
SHADER_ENDINGS = (".wgsl", ".shader")
IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp")

_HEAD = 4096


def may_be_document(name: str) -> bool:
    name = name.lower()
    return name == PROJECT_NAME or name.endswith(SCENE_ENDINGS)


def is_project(file: File) -> bool:
    return file.name.lower() == PROJECT_NAME


def opening(file: File) -> bytes:
    """The text past any comments; all of it only if it may be JSON. Raises Unreadable."""
    head = file.data or file.workspace.head(file.path, _HEAD)
    if len(head) < _HEAD:
        file.data = head
    text = past_comments(without_markers(legible(head[:_HEAD])))
    if len(head) < _HEAD or text[:1] not in (b"{", b"/", b""):
        return text
    try:
        return past_comments(without_markers(legible(file.read())))
    except TooLarge:
        return text


def is_signed(file: File, text: bytes) -> bool:
    """`text` is the file's `opening`."""
    has_chain = is_project(file) and b'"mainScene"' in text and b'"post"' in text
    return text.startswith(b"{") and (b'"nacatamal' in text or has_chain)

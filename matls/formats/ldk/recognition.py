"""Tells LDK's files by their content from others' that share their extensions."""

from __future__ import annotations

import re
from functools import cache
from importlib import import_module

from matls.formats.base import Kind, Lookalike
from matls.formats.ldk.run_tree import project_of
from matls.syntax.conflicts import without_markers
from matls.syntax.encoding import legible
from matls.workspace.disk import TooLarge, Unreadable
from matls.workspace.file import File

_HEAD = 4096
_LINE_START = rb"(?<![^\r\n])"
_NO_VALUE = rb" *+:[ \t]*+(?![^#\r\n])"
_FIRST_STATEMENT = _LINE_START + rb"[ \t]*+[^ \t\r\n#][^\r\n]*+"
_ENTITIES = rb"[\r\n][ \t]++entities" + _NO_VALUE
# In a run tree a scene is still ours with a typo in one of its two signs.
_SCENE_PART = rb"%b|%b(?:scene|prefab)%b(?s:.*?)\bentities\b" % (_ENTITIES, rb"\A\s*+", _NO_VALUE)
_TYPE_KEY = _LINE_START + rb"[ \t]*+material_type *+:"
_ANY_KEY = _LINE_START + rb"[ \t]*+material_\w++ *+:"
# Too little to be anyone's file yet: a first word, or one of our top nodes and a first word.
_BARELY_BEGUN = rb"\s*+(?:(?:material|scene|prefab) *+:)?\s*+\w*+\s*+"
_SCENE_ROOTS = (b"scene", b"prefab")
# By extension: the kind that such a file usually is, and the roots that it must open with.
_EXPECTED = {
    ".material": ("material", ()),
    ".tml": ("material", ()),
    "": ("material", (b"material",)),
    ".atlas": ("atlas", (b"texture_atlas",)),
    ".scene": ("scene", _SCENE_ROOTS),
    ".prefab": ("scene", _SCENE_ROOTS),
}
_REASONS = {
    "material": 'it is no LDK material, which opens with "material:" and has "material_type:"',
    "atlas": 'it is no LDK atlas, which opens with "texture_atlas:"',
    "scene": 'it is no LDK scene, which opens with "scene:" or "prefab:" and has "entities:"',
}


def extension_of(name: str) -> str | None:
    """None if no file of LDK's has such a name."""
    extension = name[name.rfind(".") :] if "." in name else ""
    if extension in _EXPECTED:
        return extension
    return ".atlas" if extension.lower() == ".atlas" else None


@cache
def _kind(noun: str) -> Kind:
    kind: Kind = getattr(import_module(f"matls.formats.ldk.{noun}"), noun.upper())
    return kind


def identify(file: File) -> Kind | Lookalike | None:
    extension = extension_of(file.name.lower() if file.named else file.name)
    if extension is None:
        return _kind("material") if file.forced else None
    usual, roots = _EXPECTED[extension]
    try:
        is_scene_of_ours = usual == "scene" and project_of(file)
        data = _enough_of(file, () if is_scene_of_ours else roots)
    except Unreadable as error:
        if file.forced or (extension and (file.named or project_of(file))):
            return _kind(usual)  # Its check will say why.
        return Lookalike(f"it cannot be read: {error}") if extension or file.named else None
    is_in_run_tree = project_of(file) is not None
    if is_in_run_tree and not roots and data.startswith((b"material:\n", b"material:\r")):
        return _kind("material")
    text = _legible(data)
    if noun := _noun_of(text, extension, is_in_run_tree=is_in_run_tree):
        return _kind(noun)
    if file.forced:
        return _kind(usual)
    if not extension and not (file.named and is_in_run_tree):
        return None
    is_begun = file.named and re.fullmatch(_BARELY_BEGUN, text)
    return Lookalike(_REASONS[usual], _kind(usual) if is_begun else None)


def _enough_of(file: File, roots: tuple[bytes, ...]) -> bytes:
    """The whole file, unless its start shows that it opens with none of `roots`."""
    if roots:
        head = file.workspace.head(file.path, _HEAD)
        if len(head) < _HEAD:
            file.data = head
            return head
        text = _legible(head)
        first = re.search(_FIRST_STATEMENT, text)
        may_be_cut = first is None or (first.end() == len(text) and len(first[0]) < _HEAD // 8)
        is_binary = bytes(4) in head
        if is_binary or (not may_be_cut and _root(text) not in roots):
            return head
    try:
        return file.read()
    except TooLarge:
        return file.workspace.head(file.path, _HEAD)


def _legible(data: bytes) -> bytes:
    """A file of LDK's that was saved as UTF-16 is still one, and its check names the cause."""
    return without_markers(legible(data))


def _root(text: bytes) -> bytes | None:
    """The name of the node that the text opens with."""
    first = re.search(_FIRST_STATEMENT, text)
    node = first and re.match(rb"(\w++)" + _NO_VALUE, first[0])
    return node[1] if node else None


def _noun_of(text: bytes, extension: str, *, is_in_run_tree: bool) -> str | None:
    root = _root(text)
    if extension == ".atlas":
        return "atlas" if root == b"texture_atlas" else None
    if not extension:
        return "material" if root == b"material" and re.search(_ANY_KEY, text) else None
    if extension != ".material" and root in _SCENE_ROOTS and re.search(_ENTITIES, text):
        return "scene"
    if is_in_run_tree and extension in (".scene", ".prefab") and re.search(_SCENE_PART, text):
        return "scene"
    if extension not in (".material", ".tml"):
        return None
    if root == b"material" and (is_in_run_tree or re.search(_ANY_KEY, text)):
        return "material"
    has_type = b"material_type" in text and re.search(_TYPE_KEY, text)
    return "material" if has_type else None

"""Finds the models, scenes and scripts that name each shared material."""

from __future__ import annotations

import os
import re
from collections.abc import Hashable, Iterable

from matls.formats.dyingstar import locations
from matls.formats.dyingstar.locations import Project
from matls.workspace import Workspace
from matls.workspace.disk import MAX_TEXT, Unreadable
from matls.workspace.paths import is_within
from matls.workspace.uses import Scanner

_ENDINGS = (".glb", ".gltf", ".tscn", ".tres", ".gd", ".cs")
_GLB_HEADER = 20
_ID = re.compile(rb"""["'/]\s*(%b\w+)""" % locations.ID_PREFIX.encode())


class _Wearers(Scanner):
    def files(self, workspace: Workspace, owner: Project) -> Iterable[str]:
        folders = workspace.walk(str(owner.root), lambda name: not name.startswith("."))
        return [
            os.path.join(folder, name)
            for folder, listing in folders
            if not is_within(folder, owner.library)
            for name in listing.files
            if name.endswith(_ENDINGS)
        ]

    def scan(self, workspace: Workspace, owner: Project, path: str) -> Iterable[Hashable]:
        try:
            size = MAX_TEXT
            if path.endswith(".glb"):
                # A model's names are all in its first chunk.
                chunk = int.from_bytes(workspace.head(path, _GLB_HEADER)[12:16], "little")
                size = min(size, _GLB_HEADER + chunk)
            return {each.decode() for each in _ID.findall(workspace.head(path, size))}
        except Unreadable:
            return ()


WEARERS = _Wearers()

"""Remembers that a file passed JSON Schema validation, whose library is slow to load."""

from __future__ import annotations

from hashlib import blake2b

from matls.schema.document import Schema
from matls.workspace import Workspace
from matls.workspace.cache import CacheEntry


class ValidationCache:
    """That the file at `path`, holding `data`, has no fault under a schema.

    It is known by the two texts themselves, so it cannot go stale.
    """

    def __init__(self, workspace: Workspace, schema: Schema, path: str, data: bytes = b"") -> None:
        # Text that is being typed is not worth a write for each keystroke.
        is_kept = workspace.use_cache and path not in workspace.buffers
        self._entry = CacheEntry("jsonschema", path) if is_kept else None
        self._digest = blake2b(data, key=schema.digest).hexdigest()

    def is_known(self) -> bool:
        return self._entry is not None and self._entry.read() == self._digest

    def record(self) -> None:
        if self._entry:
            self._entry.write(self._digest)

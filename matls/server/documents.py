"""The open documents, and the paths that stand for them."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path

from pygls import uris

from matls.text import UTF8_MARK
from matls.workspace import disk
from matls.workspace.live import LiveWorkspace

# Text that is no file lives in a folder of its own under here, so it never stands in for one.
_NOWHERE = os.path.abspath("/.matls-unsaved")
_NAMES_BY_LANGUAGE = {
    "vmat": "untitled.vmat",
    "vtex": "untitled.vtex",
    "wgsl": "untitled.wgsl",
    "shadergraph": "untitled.shader",
    "tml": "untitled.tml",
}


def path_of(uri: str) -> str | None:
    """None for anything but a file on this machine."""
    try:
        path = uris.to_fs_path(uri.replace("file://localhost/", "file:///", 1))
    except ValueError:
        return None
    return os.path.normpath(path) if path and os.path.isabs(path) else None


class Document:
    def __init__(self, uri: str, path: str) -> None:
        self.uri = uri
        self.path = path
        self.version = 0
        self.text = b""
        # Editors hide how a file is saved, so these two come from the disk.
        self.has_hidden_mark = False
        self.is_saved_as_utf8 = True

    @property
    def data(self) -> bytes:
        return UTF8_MARK + self.text if self.hidden else self.text

    @property
    def hidden(self) -> int:
        """How many bytes at the start of `data` the editor does not have."""
        return len(UTF8_MARK) if self.has_hidden_mark and not self.shows_mark else 0

    @property
    def shows_mark(self) -> bool:
        return self.text.startswith(UTF8_MARK)

    def look_at_disk(self) -> None:
        try:
            saved = disk.read(self.path, disk.MAX_TEXT)
        except disk.Unreadable:
            saved = b""
        self.has_hidden_mark = saved.startswith(UTF8_MARK) and not self.shows_mark
        self.is_saved_as_utf8 = (
            b"\0" not in saved and saved.decode(errors="ignore").encode() == saved
        )


class Documents:
    def __init__(self, workspace: LiveWorkspace) -> None:
        self._workspace = workspace
        self._serial = count()
        self.roots: list[str] = []
        self.by_uri: dict[str, Document] = {}
        self.by_path: dict[str, Document] = {}

    def open(self, uri: str, language: str, version: int, text: str) -> Document:
        path = self.path(uri) or self._stand_in(uri, language)
        document = self.by_uri[uri] = Document(uri, path)
        document.text = text.encode(errors="replace")
        document.look_at_disk()
        self.edit(document, version, text)
        return document

    def edit(self, document: Document, version: int, text: str) -> None:
        document.version, document.text = version, text.encode(errors="replace")
        self.by_path[document.path] = document
        self._workspace.set_buffer(document.path, document.data)

    def close(self, document: Document) -> None:
        """The file may stay open under another spelling of its address."""
        del self.by_uri[document.uri]
        twin = next((each for each in self.by_uri.values() if each.path == document.path), None)
        if twin:
            self.by_path[twin.path] = twin
        else:
            del self.by_path[document.path]
        self._workspace.set_buffer(document.path, twin.data if twin else None)

    def saved(self, paths: set[str]) -> None:
        for path in paths & self.by_path.keys():
            self.by_path[path].look_at_disk()
            self._workspace.set_buffer(path, self.by_path[path].data)

    def path(self, uri: str) -> str | None:
        """Spelt as the workspace's folders are, if a link leads to one of them by another way."""
        if uri in self.by_uri:
            return self.by_uri[uri].path
        path = path_of(uri)
        if not path or "\0" in path or any(Path(path).is_relative_to(each) for each in self.roots):
            return path
        real = Path(path).parent.resolve() / Path(path).name
        for root in self.roots:
            if real.is_relative_to(target := Path(root).resolve()):
                return str(root / real.relative_to(target))
        return path

    def uri(self, path: str) -> str:
        """Exactly as the client spelt it, if the file is open."""
        return self.by_path[path].uri if path in self.by_path else Path(path).as_uri()

    @staticmethod
    def is_stand_in(path: str) -> bool:
        return path.startswith(_NOWHERE)

    def _stand_in(self, uri: str, language: str) -> str:
        name = uri.partition("?")[0].replace(":", "/").rpartition("/")[2]
        if "." not in name:
            name = _NAMES_BY_LANGUAGE.get(language, "untitled")
        return os.path.join(_NOWHERE, str(next(self._serial)), name)

"""The open documents, and the paths that stand for them."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path
from urllib.parse import quote

from pygls import uris

from matls import formats
from matls.check.incremental import IncrementalChecker
from matls.core.text import UTF8_MARK
from matls.syntax.encoding import is_utf8
from matls.workspace import disk
from matls.workspace.exact import as_on_disk
from matls.workspace.paths import parts_below

# Text that is no file lives in a folder of its own under here, so it never stands in for one.
_NOWHERE = os.path.abspath("/.matls-unsaved")


def path_of(uri: str) -> str | None:
    """None for anything but a file on this machine."""
    try:
        path = uris.to_fs_path(uri.replace("file://localhost/", "file:///", 1))
    except ValueError:
        return None
    return as_on_disk(os.path.normpath(path)) if path and os.path.isabs(path) else None


class Document:
    def __init__(self, uri: str, path: str, text: bytes) -> None:
        self.uri = uri
        self.path = path
        self.version = 0
        self.text = text
        # The text as it was when it was last opened or saved.
        self.unedited = text
        # What the file held when it was last seen; None if it never was.
        self._saved: bytes | None = None
        self._has_vanished = False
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

    @property
    def is_gone(self) -> bool:
        """Its file has vanished, and the buffer holds no work that would be lost with it."""
        return self._has_vanished and (
            self.text == self.unedited or _lines(self.text) == _lines(self._saved or b"")
        )

    @property
    def is_misread(self) -> bool:
        return not self.is_saved_as_utf8 and "\ufffd".encode() in self.text

    def look_at_disk(self) -> None:
        try:
            self._saved = disk.read(self.path, disk.MAX_TEXT)
        except disk.Unreadable as error:
            self._has_vanished = self._saved is not None and isinstance(error, disk.Missing)
            return
        self._has_vanished = False
        self.has_hidden_mark = self._saved.startswith(UTF8_MARK) and not self.shows_mark
        self.is_saved_as_utf8 = is_utf8(self._saved)


def _lines(text: bytes) -> list[bytes]:
    """Editors choose their own line ends, and may add a last one."""
    return text.removeprefix(UTF8_MARK).splitlines()


class Documents:
    def __init__(self, incremental: IncrementalChecker) -> None:
        self._incremental = incremental
        self._workspace = incremental.workspace
        self._serial = count()
        self.roots: list[str] = []
        # The address that the client gave each of the workspace's folders.
        self.root_uris: dict[str, str] = {}
        self.by_uri: dict[str, Document] = {}
        self.by_path: dict[str, Document] = {}

    def open(self, uri: str, language: str, version: int, text: str) -> Document:
        path = self.path(uri) or self._stand_in(uri, language)
        document = self.by_uri[uri] = Document(uri, path, text.encode(errors="replace"))
        document.look_at_disk()
        # The file stays watched while it is gone, for it may come back.
        self._workspace.track((bool, uri), lambda: self._workspace.depend_on(path))
        self.edit(document, version, text)
        return document

    def edit(self, document: Document, version: int, text: str) -> None:
        document.version, document.text = version, text.encode(errors="replace")
        self.by_path[document.path] = document
        self._share(document.path)

    def close(self, document: Document) -> None:
        """The file may stay open under another spelling of its address."""
        del self.by_uri[document.uri]
        self._workspace.forget((bool, document.uri))
        twin = next((each for each in self.by_uri.values() if each.path == document.path), None)
        if twin:
            self.by_path[twin.path] = twin
        else:
            del self.by_path[document.path]
        self._share(document.path)

    def changed_on_disk(self, paths: set[str]) -> None:
        """A folder stands for all that is in it."""
        for path, document in list(self.by_path.items()):
            if path in paths or not paths.isdisjoint(map(str, Path(path).parents)):
                document.look_at_disk()
                self._share(path)

    def _share(self, path: str) -> None:
        """Let the checks see the file's buffer, if it has one that counts."""
        document = self.by_path.get(path)
        self._workspace.misread.discard(path)
        if document is None or document.is_gone:
            self._workspace.set_buffer(path, None)
            self._incremental.close(path)
            return
        if document.is_misread:
            self._workspace.misread.add(path)
        self._workspace.set_buffer(path, document.data)
        self._incremental.open(path)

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
        """As the client spells it: to some, `c:` and `C:` are different drives."""
        if path in self.by_path:
            return self.by_path[path].uri
        for root, uri in self.root_uris.items():
            if parts := parts_below(root, path):
                return "/".join([uri.removesuffix("/"), *(quote(os.fsencode(p)) for p in parts)])
        return Path(path).as_uri()

    @staticmethod
    def is_stand_in(path: str) -> bool:
        return path.startswith(_NOWHERE)

    def _stand_in(self, uri: str, language: str) -> str:
        name = uri.partition("?")[0].replace(":", "/").rpartition("/")[2]
        if "." not in name:
            name = "untitled" + formats.ending_for(language)
        return os.path.join(_NOWHERE, str(next(self._serial)), name)

"""The files that a declared format refers to."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable
from urllib.parse import quote, unquote

from matls.core.findings import Finding, Route, change_to, value_at
from matls.core.settings import Declaration, Declarations
from matls.core.spelling import did_you_mean
from matls.formats.declared.rules import MISSING_FILE
from matls.workspace import Workspace
from matls.workspace.file import File
from matls.workspace.file_names import FileNames, sources_below
from matls.workspace.names import missing_name
from matls.workspace.uses import Scanner

RELATIVE = "./{}"


class Files(FileNames):
    """`every` is all that one `matlint.toml` declares, since its formats refer to each other.

    `fits` says whether the schema takes a name in this field.
    """

    def __init__(
        self,
        template: str,
        every: Declarations,
        scanner: Scanner,
        fits: Callable[[str], bool] = bool,
    ) -> None:
        root = every.root
        super().__init__("file", template, lambda file: root, {})
        self._every = every
        self._users = scanner
        self._fits = fits

    def takes(self, name: str) -> bool:
        return self._fits(name)

    def index(self, root: str) -> tuple[Scanner, Hashable]:
        return self._users, self._every

    def why_not_moved(self, source: str, destination: str) -> str | None:
        before, after = map(self._every.listing, (source, destination))
        if before and before != after:
            return f"matlint.toml would no longer list it as a file of {before.name}"
        return None

    def missing(self, file: File, name: str, route: Route) -> Finding:
        if not self.template.is_relative or self.template.is_bare:
            return missing_name(MISSING_FILE, value_at(*route), self, file, name)
        guess = self._guess(file, name)
        message = self.not_found(file, name) + did_you_mean(guess, name)
        fixes = [change_to(guess)] if guess else []
        return Finding(MISSING_FILE, value_at(*route), message, fixes=fixes)

    def _guess(self, file: File, name: str) -> str | None:
        """A neighbour, or the same file elsewhere. Each folder has its own names for all others."""
        workspace, text = file.workspace, self.decoded(name).replace("\\", "/")
        meant = self.template.path_of(file.folder, text) or os.path.join(file.folder, text)
        folder, base = os.path.split(meant)
        paths = workspace.entry(_by_folded_name, self._every.root, base.lower()) or []
        if len(paths) != 1:
            neighbours = workspace.listing(folder).files
            near = base if base in neighbours else file.nearest(base, neighbours)
            paths = [os.path.join(folder, near)] if near else []
        names = (self.name_of(file.folder, each, name) for each in paths if each != file.path)
        return next((each for each in names if each and each != name), None)


class Addresses(Files):
    """Relative references as URIs spell them, with escapes and perhaps a `#fragment`."""

    def decoded(self, name: str) -> str:
        return unquote(name.partition("#")[0].partition("?")[0])

    def encoded(self, text: str, like: str = "") -> str:
        path = like.partition("#")[0].partition("?")[0]
        escaped = (quote(each) if each in " %#?:[]" else each for each in text)
        return super().encoded("".join(escaped), like) + like[len(path) :]


def listed_files(workspace: Workspace, every: Declarations) -> dict[str, Declaration]:
    """Call it through `memo`."""
    paths = workspace.memo(sources_below, every.root)
    return {path: declaration for path in paths if (declaration := every.listing(path))}


def _by_folded_name(workspace: Workspace, root: str) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for path in workspace.memo(sources_below, root):
        table.setdefault(os.path.basename(path).lower(), []).append(path)
    return table

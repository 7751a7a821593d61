"""The formats that a team declares in `matlint.toml`. A file is theirs only if it is listed."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from matls.core.findings import Route, Rule
from matls.core.settings import Declaration, Declarations
from matls.formats.base import Format, Kind, MoveFault
from matls.workspace import Workspace
from matls.workspace.file import File
from matls.workspace.names import Namespace

if TYPE_CHECKING:
    from matls.core.looks import Asset
    from matls.formats.declared.kind import DeclaredKind


class Declared(Format):
    title = "a team's own format"

    def recognise(self, file: File) -> Kind | None:
        claim = self.claim(file, file.settings.declaration_for(file.path))
        return claim[1] if claim else None

    def claim(self, file: File, listed_by: Declaration | None) -> tuple[str, Kind] | None:
        """The declared name and the kind.

        A schema and `matlint.toml` count only if they are asked for or hold up a listed file, so
        that a run in which no pattern fits still finds no material.
        """
        if file.named or file.needed:
            from matls.formats.declared.sources import SOURCE, declarations_from

            if declaration := next(declarations_from(file), None):
                return declaration.name, SOURCE
        if listed_by is None:
            return None
        kind = file.workspace.memo(_kind_of, listed_by, file.settings.declarations)
        return None if file.path in kind.sources else (listed_by.name, kind)

    def is_uniform(self, file: File, listed_by: Declaration) -> bool:
        """Whether `claim` says the same of all that the declaration lists in this file's folder."""
        kind = file.workspace.memo(_kind_of, listed_by, file.settings.declarations)
        return all(os.path.dirname(each) != file.folder for each in kind.sources)

    def kinds(self) -> Sequence[Kind]:
        return ()

    def rules(self) -> Sequence[Rule]:
        from matls.formats.declared.rules import RULES

        return RULES

    def assets(self, file: File, kind: Kind, alone: Route | None = None) -> Sequence[Asset]:
        from matls.formats.declared.kind import DeclaredKind
        from matls.formats.declared.looks import asset_of

        return [asset_of(file, kind)] if isinstance(kind, DeclaredKind) else ()

    def governs(self, file: File) -> bool:
        from matls.formats.declared.sources import declarations_from

        return any(declarations_from(file))

    def move_faults(self, file: File, moves: Mapping[str, str]) -> Iterable[MoveFault]:
        from matls.formats.declared.moves import move_faults

        return move_faults(file, moves)

    def affected_by(self, file: File) -> Iterable[str]:
        if file.workspace.is_folder(file.path):
            return ()
        from matls.formats.declared.references import listed_files
        from matls.formats.declared.sources import declarations_from

        if governed := set(declarations_from(file)):
            return [
                path
                for every in file.settings.declarations_in_reach
                for path, declaration in file.workspace.memo(listed_files, every).items()
                if declaration in governed
            ]
        # To check one material is not worth reading all the others.
        return () if file.settings.declaration_for(file.path) else self.users_of(file)

    def names_of(self, file: File) -> Iterator[tuple[Namespace, str]]:
        """One name is enough: the users of a file are found whichever way they spell it."""
        from matls.formats.declared.kind import any_file

        for every in file.settings.declarations_in_reach:
            yield any_file(every), file.name


def _kind_of(workspace: Workspace, declaration: Declaration, every: Declarations) -> DeclaredKind:
    from matls.formats.declared.kind import kind_of

    return workspace.memo(kind_of, declaration, every)


FORMAT = Declared()

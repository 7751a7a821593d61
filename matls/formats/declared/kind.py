"""The kind of file that one declaration makes."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from matls.core.findings import Finding, Place, RenameKey, value_at
from matls.core.settings import Declaration, Declarations
from matls.formats.base.keyed import KeyedKind
from matls.formats.declared import rules
from matls.formats.declared.marks import Marks
from matls.formats.declared.references import RELATIVE, Files, listed_files
from matls.formats.declared.rulebook import COMMENTED_JSON, JSON, Rulebook
from matls.formats.declared.sources import faulty_sources
from matls.schema.validation import TOO_DEEP, SchemaFails, Violation
from matls.shapes import ValueContext, ValuePolicy, walk
from matls.shapes.rules import MISSING_FIELD
from matls.syntax.rules import NOT_CHECKED
from matls.syntax.values import Value
from matls.workspace import Workspace
from matls.workspace.file import File
from matls.workspace.file_names import keys_in
from matls.workspace.uses import Scanner


class DeclaredKind(KeyedKind):
    defines_names = False

    def __init__(self, declaration: Declaration, every: Declarations, rulebook: Rulebook) -> None:
        self._declaration = declaration
        self._rulebook = rulebook
        self.marks = Marks(declaration, every, _USERS)
        # A pattern such as `*.json` fits these too.
        self.sources = {*rulebook.schema.paths, *every.sources}
        super().__init__(
            f"by {os.path.basename(declaration.schema)}",
            COMMENTED_JSON if declaration.allows_comments else JSON,
            self.marks.over(rulebook.reader.shape(rulebook.schema.value), self.marks.trails),
            ValuePolicy(),
            validate=self._against_schema,
        )

    def starters(self, file: File) -> Mapping[str, str]:
        from matls.formats.declared.starters import starters

        return starters(self._declaration.name, self._rulebook.reader, self._rulebook.schema.value)

    @cached_property
    def _faulty_sources(self) -> list[str]:
        return faulty_sources(self._declaration, self._rulebook)

    def _against_schema(self, value: Value, file: File) -> list[Finding]:
        file.held_up_by = self._faulty_sources
        validator, found = self._rulebook.validator, []
        try:
            if not validator.flaws and (violations := validator.violations(value)):
                found = self._in_words(violations, file)
        except SchemaFails as failure:
            found = [Finding(NOT_CHECKED, value_at(*failure.route), f"not checked: {failure}")]
        except RecursionError:
            found = [Finding(NOT_CHECKED, value_at(), f"not checked: {TOO_DEEP}")]
        if not self.shape.is_bulk or self.shape.namespace:
            found += self._missing_files(value, file)
        return found

    def _in_words(self, violations: list[Violation], file: File) -> list[Finding]:
        from matls.schema.messages import SchemaRules, Wording

        own = SchemaRules(rules.BAD_SPELLING, rules.REPEATED_ITEM, rules.SCHEMA_CONDITION)
        return list(Wording(self._rulebook.reader, own, file, {}).findings(violations))

    def _missing_files(self, value: Value, file: File) -> Iterator[Finding]:
        for shape, place, _ in walk.names_in(self.shape, ValueContext(file, value), False):
            if isinstance(shape.namespace, Files) and shape.namespace.lacks(file, place.value):
                yield shape.namespace.missing(file, place.value, place.route)

    def without_echoes(self, found: list[Finding], value: Value) -> list[Finding]:
        """One finding for each place, and none for a missing key that is only misspelt."""
        first: dict[Hashable, Finding] = {}
        meant = set()
        for each in found:
            assert isinstance(each.where, Place)
            route = each.where.route
            # An object or a list may break several rules that have nothing to do with each other.
            is_whole = not each.where.on_key and _is_container(value, route)
            first.setdefault((route, each.where.on_key, is_whole and each.message), each)
            edits = (edit for fix in each.fixes for edit in fix.edits)
            meant |= {(*route[:-1], edit.key) for edit in edits if isinstance(edit, RenameKey)}
        return [
            each
            for each in first.values()
            if not (each.rule is MISSING_FIELD and getattr(each.where, "route", ()) in meant)
        ]


def _is_container(value: Value, route: Iterable[str | int]) -> bool:
    try:
        for step in route:
            value = value[step]
    except LookupError:
        return False
    return isinstance(value, dict | list)


def kind_of(workspace: Workspace, declaration: Declaration, every: Declarations) -> DeclaredKind:
    """Call it through `memo`."""
    return DeclaredKind(declaration, every, workspace.memo(Rulebook, declaration))


class _Users(Scanner):
    def files(self, workspace: Workspace, owner: Declarations) -> Iterable[str]:
        if all(workspace.memo(kind_of, each, owner).shape.is_bulk for each in owner):
            return ()
        return workspace.memo(listed_files, owner)

    def scan(self, workspace: Workspace, owner: Declarations, path: str) -> Iterable[Hashable]:
        declaration = owner.listing(path)
        kind = declaration and workspace.memo(kind_of, declaration, owner)
        if not kind or kind.shape.is_bulk or path in kind.sources:
            return ()
        return keys_in(File.at(workspace, path), kind, kind.marks.namespaces)


_USERS = _Users()


@lru_cache(maxsize=16)
def any_file(every: Declarations) -> Files:
    """The namespace in which each file goes by its own name."""
    return Files(RELATIVE, every, _USERS)

"""Renames a name, or a file, and every reference to it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from matls.engine import Engine, Verdict
from matls.features.navigation import Symbol, mentions_of, symbol_at, symbols_of_file
from matls.findings import ERROR, Splice
from matls.formats.base import Kind
from matls.formats.base.keyed import KeyedKind
from matls.text import Span, listed, printable, quoted
from matls.workspace.file import File

_MOST_MINDED = 20


class Refused(Exception):
    """Its text tells the user why."""


class Renaming:
    """`edits` are in the files as they are now, before `move`, which is from and to."""

    def __init__(self) -> None:
        self.edits: dict[str, list[Splice]] = {}
        self.move: tuple[str, str] | None = None
        self.caveats: list[str] = []
        self._shared_names: list[str] = []

    def follow(self, engine: Engine, symbol: Symbol, new_name: str) -> None:
        for file, kind, mention in mentions_of(engine, symbol):
            text = kind.syntax.literal(new_name)[1:-1] if isinstance(kind, KeyedKind) else new_name
            self.edits.setdefault(file.path, []).append(Splice(mention.span, text))
        if symbol.target.inside is None:
            self._shared_names.append(symbol.name)
        if caveat := symbol.namespace.rename_caveat(symbol.file, symbol.name):
            self.caveats.append(caveat)

    def mind(self, verdicts: Iterable[Verdict]) -> None:
        """Say which files hold an old name but are too broken for it to be found and changed."""
        names = [quoted(name).encode() for name in self._shared_names[:_MOST_MINDED]]
        missed = sorted(
            printable(os.path.basename(verdict.path))
            for verdict in verdicts
            if verdict.path not in self.edits
            and any(each.severity == ERROR for each in verdict.problems)
            if any(name in verdict.data for name in names)
        )
        if missed:
            self.caveats.append(
                f"Files with errors may still hold the old name: {listed(missed[:5], 'and')}."
            )


def prepare(file: File, kind: Kind, offset: int) -> tuple[Symbol, Span]:
    found = symbol_at(file, kind, offset)
    if found is None:
        raise Refused("There is no name here that stands for something.")
    symbol = found[0]
    if reason := symbol.namespace.fixed_because(file, symbol.name):
        raise Refused(f"Cannot rename {quoted(symbol.name)}: {reason}.")
    return found


def rename(engine: Engine, file: File, kind: Kind, offset: int, new_name: str) -> Renaming:
    symbol, _ = prepare(file, kind, offset)
    renaming = Renaming()
    if new_name == symbol.name:
        return renaming
    _require_free(symbol, new_name)
    if destination := symbol.namespace.moved(file, symbol.target, new_name):
        if os.path.lexists(destination) and not _is_same_file(destination, symbol.target.path):
            raise Refused(f"Cannot rename: {printable(os.path.basename(destination))} exists.")
        renaming.move = symbol.target.path, destination
    renaming.follow(engine, symbol, new_name)
    return renaming


def follow_move(engine: Engine, old: str, new: str, renaming: Renaming) -> None:
    """Add the edits for a file or folder that the user is about to move.

    The move cannot be stopped, so a reason to refuse it becomes a caveat.
    """
    for source, destination in _files_moved(engine, old, new):
        for symbol in symbols_of_file(engine, source):
            if symbol.namespace.moves_whole(symbol.file, old):
                continue
            name = _name_at(engine, destination, symbol)
            try:
                if name is None and symbol.namespace.users(symbol.file, symbol.name):
                    raise Refused(f"{quoted(symbol.name)} is in use, and will not be found there.")
                if name is not None and name != symbol.name:
                    _require_free(symbol, name)
                    renaming.follow(engine, symbol, name)
            except Refused as refusal:
                renaming.caveats.append(f"{refusal} Its references were not changed.")


def _files_moved(engine: Engine, old: str, new: str) -> Iterator[tuple[str, str]]:
    if not engine.workspace.is_folder(old):
        yield old, new
        return
    for folder, listing in engine.workspace.walk(old, lambda name: not name.startswith(".")):
        for name in listing.files:
            path = os.path.join(folder, name)
            yield path, new + path[len(old) :]


def _name_at(engine: Engine, path: str, symbol: Symbol) -> str | None:
    for format in engine.formats_near(path):
        file = engine.file(path)
        for namespace, name in format.names_of(file):
            if namespace.noun == symbol.namespace.noun and file.project == symbol.file.project:
                return name
    return None


def _require_free(symbol: Symbol, new_name: str) -> None:
    file, namespace, name, target = symbol
    reason = namespace.fixed_because(file, name) or namespace.refusal(file, name, new_name)
    if reason is None and namespace.is_taken(file, new_name, target):
        reason = f"the {namespace.noun} name {quoted(new_name)} is taken"
    if reason:
        raise Refused(f"Cannot rename {quoted(name)}: {reason}.")


def _is_same_file(one: str, other: str) -> bool:
    """True for a change of letter case alone, on a disk that ignores case."""
    return one.lower() == other.lower() and os.path.samefile(one, other)

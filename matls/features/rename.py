"""Renames a name, or a file, and every reference to it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from matls.check.checker import Checker
from matls.check.reports import Diagnostic
from matls.core import edits
from matls.core.findings import ERROR, TextEdit
from matls.core.text import Span, printable, quoted
from matls.features.navigation import Symbol, symbol_at, symbols_of_file
from matls.features.rename_plan import Renaming
from matls.formats.base import Kind
from matls.workspace.file import File
from matls.workspace.file_names import FileNames, why_not_portable
from matls.workspace.names import Target

# A new name that is wrong is wrong in the file that defines it, or in any that uses it.
_MOST_TRIED = 3


class Refused(Exception):
    """Its text tells the user why."""


def prepare(file: File, kind: Kind, offset: int) -> tuple[Symbol, Span]:
    found = symbol_at(file, kind, offset)
    if found is None:
        raise Refused("There is no name here that stands for something.")
    _require_renamable(found[0])
    return found


def rename(checker: Checker, file: File, kind: Kind, offset: int, typed: str) -> Renaming:
    symbol, _ = prepare(file, kind, offset)
    renaming = Renaming()
    new_name = symbol.namespace.meant(symbol.name, typed)
    if new_name == symbol.name:
        return renaming
    _require_free(symbol, new_name)
    if destination := symbol.namespace.moved(file, symbol.target, new_name):
        if reason := _why_not_movable(checker, symbol, destination, new_name):
            raise _refusal(symbol, reason)
        renaming.move = symbol.target.path, destination
        renaming.note_move(checker, symbol.target.path, destination)
        others = symbols_of_file(checker, symbol.target.path)
        for other in others if isinstance(symbol.namespace, FileNames) else ():
            _follow_file(checker, other, symbol.target.path, destination, renaming)
    if not isinstance(symbol.namespace, FileNames):
        renaming.follow(checker, symbol, new_name)
    if not destination:
        _require_harmless(checker, symbol, renaming.edits)
    renaming.finish(checker)
    if renaming.refusals:
        raise Refused(renaming.refusals[0])
    return renaming


def follow_move(
    checker: Checker, old: str, new: str, renaming: Renaming, stranded: Mapping[str, str]
) -> None:
    """Add the edits for a file or folder that the user is about to move.

    The move cannot be stopped, so a reason to refuse it becomes a caveat. `stranded` is what
    earlier moves left so: the references catch up once the file has a name that they can take.
    """
    if checker.workspace.is_folder(old):
        renaming.paths.folders[old] = new
    for source, destination in _files_moved(checker, old, new):
        origin = stranded.get(source, source)
        symbols = [] if origin == source else list(_orphans(checker, origin))
        if symbols:
            renaming.paths.origins[source] = origin
        renaming.note_move(checker, source, destination)
        if origin != source and not symbols:
            old_name = printable(os.path.basename(origin))
            renaming.warn(
                f"The references that this file had as {old_name} were not changed: they now"
                " stand for the other file that has that name."
            )
        if destination in stranded.values() and origin != destination:
            renaming.warn(
                f"The references to the former {printable(os.path.basename(destination))}"
                " will now stand for this file."
            )
        for symbol in symbols or symbols_of_file(checker, source):
            if symbol.namespace.moves_whole(symbol.file, old):
                continue
            try:
                _follow_file(checker, symbol, source, destination, renaming)
            except Refused as refusal:
                renaming.refusals.append(str(refusal))
                renaming.stranded[destination] = symbol.file.path


def _follow_file(
    checker: Checker, symbol: Symbol, source: str, destination: str, renaming: Renaming
) -> None:
    if isinstance(symbol.namespace, FileNames):
        return  # `Renaming.finish` sees to paths.
    name = _name_at(checker, destination, symbol)
    is_used = symbol.namespace.users(symbol.file, symbol.name)
    if name is None and is_used:
        old, new = (os.path.splitext(each)[1].lower() for each in (source, destination))
        where = "there" if old == new else f"unless its name ends in {old}"
        raise Refused(f"{quoted(symbol.name)} is in use, and will not be found {where}.")
    if name is None or name == symbol.name:
        return
    # The way to mend a repeated name is to rename one of its files, and the other then has it.
    if twin := symbol.namespace.twin(symbol.file, symbol.name, source):
        if is_used:
            shown = printable(os.sep.join(twin.split(os.sep)[-2:]))
            renaming.warn(
                f"References to {quoted(symbol.name)} were not changed: {shown} has that name."
            )
        return
    _require_renamable(symbol)
    _require_free(symbol, name)
    claim = symbol.namespace, symbol.namespace.scope(symbol.file), name
    if claim in renaming.taken:
        raise _refusal(symbol, f"another file is also being renamed to {quoted(name)}")
    renaming.taken.add(claim)
    renaming.follow(checker, symbol, name)


def _orphans(checker: Checker, origin: str) -> Iterator[Symbol]:
    """The names that a file had at `origin`, if they still stand for nothing."""
    for file, namespace, name in checker.names_of(origin):
        if namespace.find(file, name) is None:
            yield Symbol(file, namespace, name, Target(origin))


def _files_moved(checker: Checker, old: str, new: str) -> Iterator[tuple[str, str]]:
    if not checker.workspace.is_folder(old):
        yield old, new
        return
    for folder, listing in checker.workspace.walk(old, lambda name: name != ".git"):
        for name in listing.files:
            path = os.path.join(folder, name)
            yield path, new + path[len(old) :]


def _name_at(checker: Checker, path: str, symbol: Symbol) -> str | None:
    """What the references would have to say, were the symbol's file at `path`."""
    homes = [each.scope(file) for file, each, _ in checker.names_of(symbol.target.path)]
    for file, namespace, name in checker.names_of(path):
        if namespace is symbol.namespace and namespace.scope(file) in homes:
            return name
    return None


def _refusal(symbol: Symbol, reason: str) -> Refused:
    return Refused(f"Cannot rename {quoted(symbol.name)}: {reason}.")


def _require_renamable(symbol: Symbol) -> None:
    file, namespace, name, target = symbol
    if reason := namespace.why_not_renamable(file, name):
        raise _refusal(symbol, reason)
    if namespace.twin(file, name, target.path):
        raise _refusal(symbol, "two files have that name, so rename one of the files first")


def _require_free(symbol: Symbol, new_name: str) -> None:
    file, namespace, name, target = symbol
    reason = namespace.refusal(file, name, new_name)
    if reason is None and namespace.is_taken(file, new_name, target):
        reason = f"the {namespace.noun} name {quoted(new_name)} is taken"
    if reason:
        raise _refusal(symbol, reason)


def _why_not_movable(checker: Checker, symbol: Symbol, destination: str, name: str) -> str | None:
    source, folder = symbol.target.path, os.path.dirname(destination)
    if not os.path.lexists(source):
        return "its file is not saved yet"
    old, new = (os.path.splitext(each)[1] for each in (source, destination))
    if old.lower() != new.lower():
        return f"the file would no longer end in {old}" if old else "the file has no extension"
    steps = [os.path.basename(destination)]
    while not os.path.lexists(folder):
        folder, step = os.path.split(folder)
        steps.append(step)
    for step in steps:
        if step != os.path.basename(source) and (reason := why_not_portable(step)):
            return reason
    if os.path.lexists(destination) and not is_same_file(destination, source):
        return f"{printable(os.path.basename(destination))} exists"
    if os.path.islink(source):
        return "its file is a link, and an editor might move the file that it leads to"
    if not os.path.isdir(folder):
        return f"{printable(os.path.basename(folder))} is a file, not a folder"
    if isinstance(symbol.namespace, FileNames):
        return None  # Each mention of it is tried in `Renaming.finish`.
    name_there = _name_at(checker, destination, symbol)
    is_found = name_there == name if symbol.namespace.has_one_spelling else name_there is not None
    return (
        None if is_found else f"as {quoted(name)} it would be no {symbol.namespace.noun} any more"
    )


def _require_harmless(
    checker: Checker, symbol: Symbol, changes: Mapping[str, list[TextEdit]]
) -> None:
    """Each format's rules know better than any list which names it refuses."""
    if symbol.target.path not in changes:
        raise _refusal(symbol, "the file that defines it cannot be edited exactly")
    before, after = checker.on_copy(), checker.on_copy()
    for path, text_edits in changes.items():
        after.workspace.buffers[path] = edits.apply(checker.workspace.read(path), text_edits)
    for path in list(changes)[:_MOST_TRIED]:
        errors = _errors(after, path)
        known = Counter(each.code for each in _errors(before, path)) if errors else Counter()
        for error in errors:
            known[error.code] -= 1
            if known[error.code] < 0:
                raise _refusal(symbol, f"that would give an error ({error.text})")


def _errors(checker: Checker, path: str) -> Sequence[Diagnostic]:
    report = checker.check_path(path, named=True, capped=False)
    return [each for each in report.diagnostics if each.severity == ERROR] if report else ()


def is_same_file(one: str, other: str) -> bool:
    """True for a change of letter case alone, on a disk that ignores case."""
    return one.lower() == other.lower() and os.path.samefile(one, other)

"""Turns a fix into all that an editor must do for it, which may reach beyond its own file."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matls import catalog
from matls.check.checker import Checker
from matls.config import CONFIG_NAME
from matls.core import edits
from matls.core.findings import Append, Create, Fix, Move, Set, TextEdit
from matls.core.text import UTF8_MARK
from matls.features.rename import follow_move
from matls.features.rename_plan import Renaming
from matls.formats import TABLE
from matls.formats.base.keyed import KeyedKind
from matls.formats.base.placing import placed_edits
from matls.syntax.encoding import is_utf8
from matls.workspace.disk import Unreadable


class Cure(NamedTuple):
    """`edits` are in the files as they are now, before `move`, which is from and to."""

    title: str
    edits: Mapping[str, Sequence[TextEdit]]
    new_files: Sequence[Create] = ()
    move: tuple[str, str] | None = None


def cure_of(checker: Checker, path: str, fix: Fix) -> Cure | None:
    """None if it cannot be made exactly."""
    changes = {path: edits.text_edits_of(fix)}
    move = None
    for edit in fix.edits:
        if isinstance(edit, Append | Set) and edit.path:
            if not (added := _in_other_file(checker, edit.path, edit)):
                return None
            changes.setdefault(edit.path, []).extend(added)
        elif isinstance(edit, Move):
            renaming, move = Renaming(), (edit.source or path, edit.path)
            follow_move(checker, *move, renaming, {})
            if renaming.obstacles or _is_taken(*move):
                return None
            renaming.finish(checker)
            changes |= renaming.edits
    new_files = [each for each in fix.edits if isinstance(each, Create)]
    return Cure(fix.title, {name: each for name, each in changes.items() if each}, new_files, move)


def _is_taken(old: str, new: str) -> bool:
    return os.path.lexists(new) and not (os.path.exists(new) and os.path.samefile(old, new))


def _in_other_file(checker: Checker, path: str, edit: Append | Set) -> Sequence[TextEdit]:
    opened = checker.open(path, even_excluded=True)
    if opened is None or not isinstance(kind := opened[1], KeyedKind):
        return ()
    try:
        document, _ = kind.parse(opened[0])
    except Unreadable:
        return ()
    is_sound = document.intact and is_utf8(document.data)
    return placed_edits(edit, (), document, kind.syntax) if is_sound else ()


def ignoring(checker: Checker, path: str, code: str, roots: Sequence[str]) -> Cure | None:
    """Adds to the `matlint.toml` in force, or starts one at the top of the file's project."""
    if code in catalog.FAILURES or checker.settings(os.path.dirname(path)).fault:
        return None
    workspace, folder = checker.workspace, os.path.dirname(path)
    markers = [CONFIG_NAME, *(row.marker for row in TABLE if row.marker), ".git"]
    found = (workspace.folder_above(folder, marker) for marker in markers)
    home = next(filter(None, found), next(iter(roots), folder))
    config, title = os.path.join(home, CONFIG_NAME), f"Ignore {code} in this file"
    name = os.path.relpath(path, home).replace(os.sep, "/")
    pattern = "/" + re.sub(r"[][*?\\]| $", r"\\\g<0>", name)
    if not workspace.is_file(config):
        return Cure(title, {}, [Create(config, _with_ignore("", pattern, code))])
    try:
        old = workspace.read(config)
    except Unreadable:
        return None
    mark = UTF8_MARK if old.startswith(UTF8_MARK) else b""
    new = mark + _with_ignore(old.decode("utf-8-sig"), pattern, code).encode()
    return Cure(title, {config: [edits.difference(old, new)]})


def _with_ignore(text: str, pattern: str, code: str) -> str:
    import tomlkit.items

    is_crlf = text.count("\r\n") == text.count("\n") > 0
    document = tomlkit.parse(text.replace("\r\n", "\n") if is_crlf else text)
    table = document.setdefault("per-file-ignores", tomlkit.table())
    # The comments after its last entry are about what follows.
    body = table.value.body if isinstance(table, tomlkit.items.Table) else []
    end = max((index + 1 for index, (key, _) in enumerate(body) if key), default=0)
    trailing, body[end:] = body[end:], []
    table.setdefault(pattern, []).append(code)
    body += trailing
    return tomlkit.dumps(document).replace("\n", "\r\n" if is_crlf else "\n")

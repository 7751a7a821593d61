"""A shader file's knobs as names, which its own code and the game's documents both mention."""

from __future__ import annotations

import os
from collections.abc import Collection, Hashable, Mapping, Sequence

from matls.core.answers import Note
from matls.core.text import code_span, listed, quoted
from matls.formats.nacatamalon import knobs
from matls.formats.nacatamalon.game import index
from matls.formats.nacatamalon.game.folders import project_of
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target

CAVEAT = "Game code that sets this knob by name must be changed by hand."


class FileKnobs(Namespace):
    """`targets` has those that the file declares, and those that it reads for a scene to add."""

    noun = "knob"
    icon = "field"

    def __init__(self, path: str, family: str, targets: Mapping[str, Target]) -> None:
        self._path = path
        self._family = family
        self._targets = targets

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FileKnobs) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self._path)

    def names(self, file: File) -> Collection[str]:
        return self._targets.keys()

    def find(self, file: File, name: str) -> Target | None:
        return self._targets.get(name)

    def scope(self, file: File) -> Hashable:
        return project_of(file)

    def users(self, file: File, name: str) -> Sequence[str] | None:
        if name not in self._targets:
            return index.documents_with(file.workspace, project_of(file), name)
        return index.users_of(file.workspace, self._path)

    def describe(self, file: File, name: str, target: Target) -> Note | None:
        uses = file.workspace.memo(index.uses_of, self._path) or {}
        types = {
            type: user for use, user in uses.items() for each, type in use.knobs if each == name
        }
        given = [f"{code_span(os.path.basename(user))} as `{type}`" for type, user in types.items()]
        return (
            Note(f"**knob** {code_span(name)}, set in {listed(given, 'and')}.") if given else None
        )

    def why_not_renamable(self, file: File, name: str) -> str | None:
        inside = self._targets[name].inside
        is_written = not (inside and inside[-1] == "type")
        return None if is_written else 'its node has no "name" param to change; give it one'

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        uses = index.uses_of(file.workspace, self._path) or ()
        if new_name in self._targets:
            return f"there is already a knob called {quoted(new_name)}"
        if any(new_name == each for use in uses for each, _ in use.knobs):
            return f"a material that uses this shader already sets {quoted(new_name)}"
        # A chain can take a sprite's shader, which then has more members.
        families = [self._family, *(use.family for use in uses)]
        return next(filter(None, (knobs.new_name_fault(each, new_name) for each in families)), None)

    def rename_caveat(self, file: File, name: str) -> str | None:
        return CAVEAT

"""The names in a manifest: tags, the files of maps, and the material's own id."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Hashable, Iterable, Sequence

from matls.core.answers import Note, Picture
from matls.core.text import Span, code_span, counted, printable, quoted
from matls.formats.dyingstar import locations, reading, rulebook
from matls.formats.dyingstar.locations import Project, project_of
from matls.formats.dyingstar.rulebook import Vocabulary
from matls.formats.dyingstar.wearers import WEARERS
from matls.images.facts import channels_and_bits
from matls.images.headers import header_of
from matls.syntax.encoding import quoted_words
from matls.syntax.values import UNKNOWN, is_number, member
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target, path_meant
from matls.workspace.paths import is_within
from matls.workspace.uses import UNREAD, Scanner


def vocabulary_for(file: File) -> Vocabulary | None:
    return file.workspace.memo(rulebook.vocabulary_of, project_of(file))


class _TagUsers(Scanner):
    def files(self, workspace: Workspace, owner: Project) -> Iterable[str]:
        return locations.manifests(workspace, owner)

    def scan(self, workspace: Workspace, owner: Project, path: str) -> Iterable[Hashable]:
        try:
            data = workspace.read(path)
        except Unreadable:
            return [UNREAD]
        value = reading.JSON.read_strictly(data)
        return quoted_words(data) if value is UNKNOWN else reading.tags_of(value)


class _Tags(Namespace):
    noun = "tag"
    _scanner = _TagUsers()

    def names(self, file: File) -> Collection[str] | None:
        vocabulary = vocabulary_for(file)
        return vocabulary and vocabulary.places

    def find(self, file: File, name: str) -> Target | None:
        vocabulary = vocabulary_for(file)
        if vocabulary is None or name not in vocabulary.places:
            return None
        if not vocabulary.is_built_in:
            return Target(vocabulary.path, ("categories", *vocabulary.places[name]))
        start = rulebook.default_tags().index(quoted(name).encode()) + 1
        return Target(vocabulary.path, Span(start, start + len(name)))

    def users(self, file: File, name: str) -> Sequence[str] | None:
        if not project_of(file).has_library:
            return [file.path]
        return file.workspace.users(self._scanner, project_of(file), name)

    def detail(self, file: File, name: str) -> str:
        vocabulary = vocabulary_for(file)
        return printable(vocabulary.category(name)) if vocabulary else ""

    def describe(self, file: File, name: str, target: Target) -> Note:
        lines = [f"**tag** {code_span(name)}, of the category {code_span(self.detail(file, name))}"]
        users = self.users(file, name) if project_of(file).has_library else None
        if users is not None:
            lines.append(f"Used by {counted(len(users), 'material')}.")
        return Note("\n\n".join(lines))

    def why_not_renamable(self, file: File, name: str) -> str | None:
        vocabulary = vocabulary_for(file)
        if vocabulary is None or vocabulary.is_built_in:
            return (
                f"it is built in, as the project has no {locations.RULEBOOK}/{locations.VOCABULARY}"
            )
        if name in vocabulary.families:
            return "a family is part of its materials' ids, which imported models depend on"
        return None

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        if re.fullmatch(r"[a-z0-9]+(?:[_-][a-z0-9]+)*", new_name):
            return None
        return 'a tag is written in lower-case letters and digits, with "_" or "-" between words'

    def rename_caveat(self, file: File, name: str) -> str:
        return f"Change {quoted(name)} in Blender too, or the next export will bring it back."


class _MapFiles(Namespace):
    """The images beside a manifest."""

    noun = "map file"
    icon = "file"

    def scope(self, file: File) -> Hashable:
        return file.folder

    def names(self, file: File) -> list[str]:
        files = file.workspace.listing(file.folder).files
        return [name for name in files if name.lower().endswith(".png")]

    def find(self, file: File, name: str) -> Target | None:
        path = locations.file_in(file.workspace, file.folder, name)
        return Target(path) if path else None

    def users(self, file: File, name: str) -> Sequence[str]:
        return _own_files(file.folder)

    def used_by(self, file: File, name: str) -> Sequence[str] | None:
        """A map that no manifest lists has a rule of its own."""
        manifest = file.workspace.memo(reading.manifest_in, file.folder)
        is_listed = name in reading.map_names(manifest or {}).values()
        return [os.path.join(file.folder, locations.MANIFEST)] if is_listed else None

    def detail(self, file: File, name: str) -> str:
        header = file.workspace.memo(header_of, os.path.join(file.folder, name))
        return "" if isinstance(header, str) else f"{header.width} x {header.height} px"

    def describe(self, file: File, name: str, target: Target) -> Note:
        title, header = f"**map** {code_span(name)}", file.workspace.memo(header_of, target.path)
        if isinstance(header, str):
            return Note(f"{title}\n\n{header[0].upper()}{header[1:]}.", Picture(target.path))
        channels, bits = channels_and_bits(header)
        facts = f"{header.width} x {header.height} px, {counted(channels, 'channel')}, {bits} bits"
        if header.depth != bits:
            facts += f" (stored as {header.depth})"
        manifest = file.value or file.workspace.memo(reading.manifest_in, file.folder)
        size = member(manifest, "physical_size_m")
        metres = [each for each in size if is_number(each)] if type(size) is list else []
        if len(metres) == 2 and all(0 < each < 1e300 for each in metres):
            across, down = header.width / metres[0], header.height / metres[1]
            facts += f"\n\nTexel density: {across:.6g} px/m across, {down:.6g} px/m down"
        return Note(f"{title}\n\n{facts}", Picture(target.path))

    def moves_whole(self, file: File, folder: str) -> bool:
        return is_within(file.folder, folder)

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        if re.fullmatch(r"tex_[a-z0-9_]+\.png", new_name):
            return None
        return 'a map is called "tex_", then lower-case letters, digits or "_", then ".png"'

    def meant(self, name: str, typed: str) -> str:
        return path_meant(name, typed)

    def moved(self, file: File, target: Target, new_name: str) -> str:
        return os.path.join(file.folder, new_name)

    def rename_caveat(self, file: File, name: str) -> str:
        return (
            "Rebuild the shared materials in Godot. The next export from Blender will name the"
            " file after the material and the role again."
        )


class _Materials(Namespace):
    """A material, as its own manifest and `.tres` see it."""

    noun = "material"

    def scope(self, file: File) -> Hashable:
        return project_of(file)

    def names(self, file: File) -> Collection[str]:
        return [os.path.basename(file.folder)]

    def find(self, file: File, name: str) -> Target | None:
        is_own = name in self.names(file) or name == member(file.value, "id")
        return Target(os.path.join(file.folder, locations.MANIFEST)) if is_own else None

    def users(self, file: File, name: str) -> Sequence[str]:
        return _own_files(file.folder)

    def describe(self, file: File, name: str, target: Target) -> Note:
        lines = [f"**material** {code_span(name)}"]
        if family := reading.family_of(name):
            lines[0] += f", of the family {code_span(family)}"
        lines.append("The folder, the Blender material and the `.tres` must all have this name.")
        return Note("\n\n".join(lines))

    def used_by(self, file: File, name: str) -> Sequence[str] | None:
        project = project_of(file)
        return file.workspace.users(WEARERS, project, name) if project.has_library else None

    def moves_whole(self, file: File, folder: str) -> bool:
        return is_within(os.path.dirname(file.folder), folder)

    def why_not_renamable(self, file: File, name: str) -> str:
        return (
            "the id is also the name of the folder, the Blender material and the .tres, and"
            " renaming the .tres breaks every imported model that uses it. Rename the material in"
            " Blender, then export it and its models again"
        )


def _own_files(folder: str) -> list[str]:
    names = locations.MANIFEST, os.path.basename(folder) + ".tres"
    return [os.path.join(folder, name) for name in names]


TAGS = _Tags()
MAP_FILES = _MapFiles()
MATERIALS = _Materials()

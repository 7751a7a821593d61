"""A ready-made namespace: the files below a folder, by a path template."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from matls.core.answers import Note, Picture
from matls.core.text import code_span, counted, printable, quoted
from matls.workspace import Workspace, git
from matls.workspace.exact import has_file
from matls.workspace.file import File
from matls.workspace.names import Namespace, Target, path_meant
from matls.workspace.paths import is_within
from matls.workspace.templates import Template, is_searched, steps_between
from matls.workspace.uses import UNREAD, Scanner

_IMAGES = (".png", ".jpg", ".jpeg", ".tga", ".bmp", ".gif", ".webp", ".tif", ".tiff", ".dds")
# What some system refuses in the name of a file, or hides.
_UNPORTABLE = r'(?i)[<>:"|?*\\\x00-\x1f]|\A[. ]|[. ]\Z|\A(?:con|prn|aux|nul|(?:com|lpt)\d)(?:\.|\Z)'
_LONGEST_NAME = 255


class ReferringKind(Protocol):
    """A kind of file that has names in it, such as any `KeyedKind`."""

    def uses(self, file: File) -> Iterator[tuple[Namespace | None, str]]: ...


class FileNames(Namespace):
    """`root_of` gives the folder of a file's project, from which the template starts.

    `used_in` has the kinds of file that hold such names, by the end of their own names. No rename
    leaves the project's folder, and no file is ever created.
    """

    icon = "file"

    def __init__(
        self,
        noun: str,
        template: str,
        root_of: Callable[[File], str | None],
        used_in: Mapping[str, Callable[[], ReferringKind]],
    ) -> None:
        self.noun = noun
        self.template = Template.parse(template)
        self.root_of = root_of
        self._scanner = _ByEnding(self, used_in)

    def takes(self, name: str) -> bool:
        """Whether the name is spelt as its field requires."""
        return True

    def decoded(self, name: str) -> str:
        """The part of a name that goes into the template."""
        return name

    def encoded(self, text: str, like: str = "") -> str:
        """The reverse of `decoded`, in the manner of the name `like`."""
        return "./" + text if like.startswith("./") and not text.startswith("../") else text

    def index(self, root: str) -> tuple[Scanner, Hashable]:
        """What finds the users, for `Workspace.users`. It gives `keys_in` of each file."""
        return self._scanner, root

    def why_not_moved(self, source: str, destination: str) -> str | None:
        """Why the file would no longer be what it is."""
        return None

    def start(self, file: File) -> str | None:
        root = self.root_of(file)
        return file.folder if root and self.template.is_relative else root

    def path_of(self, file: File, name: str) -> str | None:
        start = self.start(file)
        return self.template.path_of(start, self.decoded(name)) if start else None

    def key(self, file: File, name: str) -> Hashable:
        """What the index files the name under: one of `keys_of` the file, in any namespace."""
        path = self.path_of(file, name)
        return path and keys_of(path)[self.template.is_bare]

    def matches(self, file: File, name: str) -> list[str]:
        """The files that have the name. Only a bare one can have several."""
        start, path, workspace = self.start(file), self.path_of(file, name), file.workspace
        if start is None or path is None:
            return []
        if not self.template.is_bare:
            return [path] if _is_there(workspace, start, path) else []
        paths = workspace.entry(_by_bare_name, *os.path.split(path)) or ()
        return [each for each in paths if _is_there(workspace, start, each)]

    def find(self, file: File, name: str) -> Target | None:
        return next(map(Target, self.matches(file, name)), None)

    def lacks(self, file: File, name: str) -> bool:
        return not self.matches(file, name) and self.root_of(file) is not None

    def twin(self, file: File, name: str, path: str) -> str | None:
        return next((each for each in self.matches(file, name) if each != path), None)

    def names(self, file: File) -> Collection[str] | None:
        root, start = self.root_of(file), self.start(file)
        return file.workspace.memo(self._names, root, start) if root and start else None

    def _names(self, workspace: Workspace, root: str, start: str) -> list[str]:
        top = self.template.top(start)
        paths = workspace.memo(sources_below, root) if top == start else []
        names = (self.name_of(start, path) for path in {*paths, *workspace.memo(_files_below, top)})
        found = {name for name in names if name and name.isprintable() and self.takes(name)}
        return sorted(found, key=lambda name: (name.count("../"), name))

    def name_of(self, start: str, path: str, like: str = "") -> str | None:
        text = self.template.name_of(start, path)
        return text and self.encoded(text, like)

    def names_of(self, file: File) -> Iterable[tuple[Namespace, str]]:
        """What `Format.names_of` gives for this namespace."""
        start = self.start(file)
        name = start and self.name_of(start, file.path)
        return [(self, name)] if name else []

    def scope(self, file: File) -> Hashable:
        return self.root_of(file)

    def users(self, file: File, name: str) -> Sequence[str] | None:
        root = self.root_of(file)
        if root is None:
            return []
        if name == UNREAD:
            return file.workspace.users(*self.index(root), UNREAD)
        path = next(iter(self.matches(file, name)), None) or self.path_of(file, name)
        keys = keys_of(path) if path else ()
        found = [file.workspace.users(*self.index(root), key) for key in keys]
        return None if None in found else sorted({user for each in found for user in each or ()})

    def not_found(self, file: File, name: str) -> str:
        template, text = self.template, self.decoded(name)
        shown = f"no {self.noun} {quoted(template.prefix + text + template.suffix)}"
        if "\\" in text:
            return f'{shown}: write "/" between folders'
        start = "this file's folder" if template.is_relative else "the project's folder"
        if template.folder == ".":
            return f"{shown} {'anywhere below' if template.is_bare else 'from'} {start}"
        where = f"{'anywhere below' if template.is_bare else 'in'} {printable(template.folder)}"
        return f"{shown} {where}" + f", from {start}" * template.is_relative

    def describe(self, file: File, name: str, target: Target) -> Note:
        steps = steps_between(self.root_of(file) or file.folder, target.path) or [name]
        lines = [f"**{self.noun}** {code_span('/'.join(steps))}"]
        if users := self.users(file, name):
            lines.append(f"Used by {counted(len(users), 'file')}.")
        is_image = target.path.lower().endswith(_IMAGES)
        return Note("\n\n".join(lines), Picture(target.path) if is_image else None)

    def why_not_renamable(self, file: File, name: str) -> str | None:
        return "it is the name of a folder, so rename that" if "/" in self.template.suffix else None

    def meant(self, name: str, typed: str) -> str:
        suffix = self.template.suffix
        if suffix:
            return path_meant(name + suffix, typed.removesuffix(suffix) + suffix)[: -len(suffix)]
        return path_meant(name, typed)

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        if self.path_of(file, new_name) is None:
            if self.template.is_bare:
                return "it must be a name alone, with no folder"
            below = "" if self.template.is_relative else " that stays below its folder"
            return f'it must be a relative path{below}, with "/" between folders'
        kept = {".", "..", *self.decoded(name).split("/")}
        for step in self.decoded(new_name).split("/"):
            if step not in kept and (reason := why_not_portable(step, self.template.suffix)):
                return reason
        return None

    def moved(self, file: File, target: Target, new_name: str) -> str | None:
        path = self.path_of(file, new_name)
        if path and self.template.is_bare:
            return os.path.join(os.path.dirname(target.path), os.path.basename(path))
        return path

    def moves_whole(self, file: File, folder: str) -> bool:
        root = self.root_of(file)
        return root is not None and is_within(root, folder)

    def name_after(self, file: File, name: str, path: str, after: Callable[[str], str]) -> str:
        """What `file` must call the file at `path`, once each path has become `after` it.

        Raises ValueError, with why no name will do.
        """
        root, new = self.root_of(file), after(path)
        assert root is not None
        if new != path and after(root) == root:
            if not all(_is_really_within(each, root) for each in (path, new)):
                raise ValueError("a rename must stay within the project's folder")
            if reason := self.why_not_moved(path, new):
                raise ValueError(reason)
        start = os.path.dirname(after(file.path)) if self.template.is_relative else after(root)
        if self.template.path_of(start, self.decoded(name)) == new:
            return name
        new_name = self.name_of(start, new, like=name)
        if new_name is None:
            raise ValueError("it is in use, and would not be found there")
        if not self.takes(new_name) and self.takes(name):
            raise ValueError(f"{printable(file.name)} does not allow {quoted(new_name)} there")
        return new_name


def why_not_portable(name: str, suffix: str = "") -> str | None:
    """For the name of one file or folder."""
    is_long = len((name + suffix).encode(errors="replace")) > _LONGEST_NAME
    if is_long or re.search(_UNPORTABLE, name):
        return f"{quoted(name)} is not a name that a file can have on every system"
    return None


def keys_of(path: str) -> tuple[Hashable, Hashable]:
    """By its path, and by its bare name. No string, since the text need not hold either."""
    return ("path", path), ("bare", os.path.basename(path))


def keys_in(
    file: File, kind: ReferringKind, namespaces: Collection[FileNames]
) -> Iterator[Hashable]:
    for namespace, name in kind.uses(file):
        if namespace is None:
            yield from [name] if name == UNREAD else (each.key(file, name) for each in namespaces)
        elif isinstance(namespace, FileNames):
            yield namespace.key(file, name)


class _ByEnding(Scanner):
    def __init__(
        self, namespace: FileNames, kinds: Mapping[str, Callable[[], ReferringKind]]
    ) -> None:
        self._namespace = namespace
        self._kinds = kinds

    def files(self, workspace: Workspace, owner: str) -> Iterable[str]:
        endings = tuple(self._kinds)
        return [each for each in workspace.memo(sources_below, owner) if each.endswith(endings)]

    def scan(self, workspace: Workspace, owner: str, path: str) -> Iterable[Hashable]:
        kind = next(kind for ending, kind in self._kinds.items() if path.endswith(ending))
        return keys_in(File.at(workspace, path), kind(), [self._namespace])


def sources_below(workspace: Workspace, root: str) -> list[str]:
    """A project's files, less the folders that git ignores. Call it through `memo`."""
    heeds_git = not git.ignores_contents(workspace, root)
    found, pending = [], [root]
    while pending:
        listing = workspace.listing(folder := pending.pop())
        prefix = os.path.join(folder, "")
        found += [prefix + name for name in listing.files if name[0] != "."]
        inner = (prefix + name for name in listing.folders if is_searched(name))
        pending += [e for e in inner if not (heeds_git and git.ignores_folder(workspace, e))]
    return found


def _files_below(workspace: Workspace, top: str) -> list[str]:
    folders = workspace.walk(top, is_searched)
    return [os.path.join(at, name) for at, each in folders for name in each.files if name[0] != "."]


def _by_bare_name(workspace: Workspace, top: str) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for path in sorted(workspace.memo(_files_below, top)):
        table.setdefault(os.path.basename(path), []).append(path)
    return table


def _is_there(workspace: Workspace, start: str, path: str) -> bool:
    """Exactly as spelt, from the last folder that it shares with `start`."""
    while not path.startswith(prefix := os.path.join(start, "")):
        start, last = os.path.split(start)
        if not last:
            return False
    return has_file(workspace, start, path[len(prefix) :].replace(os.sep, "/"))


def _is_really_within(path: str, root: str) -> bool:
    """A linked folder may lead out of it."""
    real = os.path.realpath(os.path.dirname(path))
    return is_within(path, root) and is_within(real, os.path.realpath(root))

"""Path templates, such as `textures/{}.png`, which turn a name into a path and back."""

from __future__ import annotations

import os
import posixpath
import re
from itertools import takewhile
from typing import NamedTuple

_ANY_FOLDER = "**/"


class Template(NamedTuple):
    """A name stands for `prefix`, the name and `suffix`, below `folder`.

    That starts at the project's root or, if `is_relative`, at the folder of the file that has the
    name. With `is_bare`, the name has no folders, and its file may be at any depth.
    """

    folder: str
    prefix: str
    suffix: str
    is_bare: bool
    is_relative: bool

    @staticmethod
    def parse(text: str) -> Template:
        """Raises ValueError, with what is wrong."""
        if text.count("{}") != 1:
            raise ValueError("must have {} once, where the value goes")
        if "\\" in text or not text.isprintable():
            raise ValueError('must have "/" between folders, on every system')
        if re.match(r"[/~]|[a-zA-Z]:", text):
            raise ValueError("must be a relative path, so that it works on every machine")
        head, suffix = text.split("{}")
        prefix = head.rpartition("/")[2]
        folder = head.removesuffix(prefix)
        is_bare = f"/{folder}".endswith(f"/{_ANY_FOLDER}")
        folder = folder.removesuffix(_ANY_FOLDER)
        if "*" in folder + prefix + suffix or (is_bare and "/" in suffix):
            raise ValueError('may have no * but "**/", just before the name of the file')
        if not {"", ".", ".."}.isdisjoint(suffix.split("/")[1:]):
            raise ValueError("must end in the name of a file")
        return Template(posixpath.normpath(folder), prefix, suffix, is_bare, text.startswith("./"))

    def top(self, start: str) -> str:
        return os.path.normpath(os.path.join(start, self.folder))

    def path_of(self, start: str, name: str) -> str | None:
        """None if no file can have the name. That of a bare name may in fact lie deeper."""
        below = self.prefix + name + self.suffix
        steps = below.split("/")
        may_climb = self.is_relative and not self.is_bare
        if not name or "" in steps or "\\" in below or "\0" in below or steps[0][1:2] == ":":
            return None
        if (self.is_bare and len(steps) > 1) or (not may_climb and {".", ".."} & set(steps)):
            return None
        return os.path.normpath(os.path.join(start, self.folder, below))

    def name_of(self, start: str, path: str) -> str | None:
        """The name that stands for a path, if one does."""
        steps = steps_between(self.top(start), path)
        if not steps or (steps[0] == ".." and (self.is_bare or not self.is_relative)):
            return None
        if self.is_bare and not all(map(is_searched, steps[:-1])):
            return None
        below = steps[-1] if self.is_bare else "/".join(steps)
        name = below[len(self.prefix) : len(below) - len(self.suffix)]
        return name if name and self.prefix + name + self.suffix == below else None


def is_searched(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name != "node_modules"


def steps_between(start: str, path: str) -> list[str] | None:
    """None between drives. Unlike in `os.path.relpath`, letter case counts on Windows too."""
    ours, theirs = (each.rstrip(os.sep).split(os.sep) for each in (start, path))
    shared = sum(takewhile(bool, map(str.__eq__, ours, theirs)))
    return [".."] * (len(ours) - shared) + theirs[shared:] if shared else None

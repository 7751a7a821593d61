"""Names that one place defines and others refer to.

A format declares a Namespace and says where its names stand. Missing-name findings, completion,
hover, navigation and rename all follow from that.
"""

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from matls.core.answers import Icon, Note
from matls.core.findings import Create, Finding, Fix, Place, Route, Rule, Set, TextEdit, Where
from matls.core.spelling import did_you_mean
from matls.core.text import Span, quoted
from matls.workspace.file import File


class Target(NamedTuple):
    """What a name stands for: a whole file, or a route or span in one. Equal for one thing."""

    path: str
    inside: Route | Span | None = None
    on_key: bool = False


class Mention(NamedTuple):
    """A name in a file. `span` is the name alone, without quotes: what a rename replaces."""

    span: Span
    namespace: "Namespace"
    name: str
    defines: bool = False


class Namespace(ABC):
    """The names of one sort, as seen from a file."""

    noun: str
    icon: Icon = "name"
    # False where files name one thing in several ways, as `respelt` then tells.
    has_one_spelling = True

    @abstractmethod
    def names(self, file: File) -> Collection[str] | None:
        """Every name, in the order to offer them. None if they cannot be known."""

    @abstractmethod
    def find(self, file: File, name: str) -> Target | None: ...

    def identity(self, file: File, name: str) -> Hashable:
        """Equal for the mentions of one thing, which several places may define."""
        return self.find(file, name)

    def scope(self, file: File) -> Hashable:
        """Equal for files that see the same names, such as those of one project."""
        return None

    def lacks(self, file: File, name: str) -> bool:
        """Whether the name is certainly not defined."""
        return self.find(file, name) is None and self.names(file) is not None

    def users(self, file: File, name: str) -> Sequence[str] | None:
        """The files that may mention the name. None while that is still being worked out."""
        return [file.path]

    def used_by(self, file: File, name: str) -> Sequence[str] | None:
        """The files that put it to use, code included. None if that cannot be known."""
        return self.users(file, name)

    def detail(self, file: File, name: str) -> str:
        """A few words beside the name in a completion list. Keep it quick."""
        return ""

    def describe(self, file: File, name: str, target: Target) -> Note | None:
        """What a hover says of the name."""
        return None

    def not_found(self, file: File, name: str) -> str:
        return f"{self.noun} {quoted(name)} not found"

    def creation(self, file: File, name: str) -> Create | None:
        """A new file that would define the name."""
        return None

    def why_not_renamable(self, file: File, name: str) -> str | None:
        """Why the name cannot be renamed at all."""
        return None

    def meant(self, name: str, typed: str) -> str:
        """The new name that a person who types this in place of `name` means."""
        return typed

    def twin(self, file: File, name: str, path: str) -> str | None:
        """A file other than `path` that has the same name."""
        return None

    def is_taken(self, file: File, name: str, target: Target) -> bool:
        """Whether `target` cannot be called `name`, because something else is."""
        return self.find(file, name) not in (None, target)

    def moves_whole(self, file: File, folder: str) -> bool:
        """Whether moving `folder` takes along the root that the names are relative to."""
        return False

    def refusal(self, file: File, name: str, new_name: str) -> str | None:
        """Why `name` cannot become `new_name`, other than that being taken."""
        return None if new_name else "a name cannot be empty"

    def moved(self, file: File, target: Target, new_name: str) -> str | None:
        """Where the file that `target` is must move, to be called `new_name`."""
        return None

    def respelt(self, file: File, name: str, new_name: str, moved_to: str | None) -> str | None:
        """What `file` must write in place of its `name`. None if it cannot name the thing there."""
        return new_name

    def rename_caveat(self, file: File, name: str) -> str | None:
        """What the user must still change by hand after a rename."""
        return None


def path_meant(path: str, typed: str) -> str:
    """A bare name keeps the file in its folder, and one with no extension keeps that too."""
    if not typed.strip("./"):
        return typed
    if "/" not in typed:
        typed = path[: path.rfind("/") + 1] + typed
    return typed if _extension(typed) or typed.endswith("/") else typed + _extension(path)


def _extension(path: str) -> str:
    return posixpath.splitext(path)[1]


def missing_name(rule: Rule, where: Where, namespace: Namespace, file: File, name: str) -> Finding:
    """The finding for a name that `namespace` lacks. A Span must be the name alone."""
    guess = file.nearest(name, namespace.names(file) or ())
    fixes = []
    if guess is not None and where is not None:
        edit = Set(guess) if isinstance(where, Place) else TextEdit(where, guess)
        fixes.append(Fix(f"Change to {quoted(guess)}", edit))
    if creation := namespace.creation(file, name):
        fixes.append(Fix(f"Create the {namespace.noun} {quoted(name)}", creation))
    return Finding(
        rule, where, namespace.not_found(file, name) + did_you_mean(guess, name), fixes=fixes
    )

"""What an engine's package provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from matls.core.answers import Colour, Completions, Hover, OutlineItem, Signature
from matls.core.findings import Finding, Route, Rule
from matls.core.settings import Option
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable
from matls.workspace.file import File
from matls.workspace.names import Mention, Namespace

if TYPE_CHECKING:
    from matls.core.looks import Asset
    from matls.core.programs import Program


class Kind(ABC):
    """One sort of file. `keyed.KeyedKind` serves those that are made of keys and values."""

    # What `--show-files` and the docs call it.
    title: str
    # Its check mostly waits on code that frees the interpreter, so threads pay.
    is_heavy = False
    # Findings have an offset and no line, and the text in an editor is not the file.
    is_binary = False
    # Text that does not belong, such as git's conflict markers, always gives a finding.
    is_strict = False
    lone_cr_ends_line = False
    # False spares a search for symbols the reading of such files.
    defines_names = True

    @abstractmethod
    def check(self, file: File) -> Sequence[Finding]:
        """Every finding, each placed at a Span or on the whole file; fixes hold no Places."""

    def unreadable(self, file: File, error: Unreadable) -> Finding | None:
        """The engine's own finding for a file that `check` could not read, if it has one."""
        return None

    def starters(self, file: File) -> Mapping[str, str]:
        """Snippets for the file while it is empty, by label."""
        return {}

    def complete(self, file: File, offset: int) -> Completions | None:
        return None

    def hover(self, file: File, offset: int) -> Hover | None:
        return None

    def signature(self, file: File, offset: int) -> Signature | None:
        return None

    def mentions(self, file: File) -> Sequence[Mention]:
        """Every name that the file defines or refers to."""
        return ()

    def mentions_near(self, file: File, offset: int) -> Sequence[Mention]:
        """At least those of what is named at `offset`, for a kind that finds them sooner."""
        return self.mentions(file)

    def colours(self, file: File) -> Iterable[Colour]:
        return ()

    def outline(self, file: File) -> Sequence[OutlineItem]:
        return ()

    def show(self, file: File) -> Sequence[Sequence[str]] | None:
        """For a file that people cannot read: its contents as a table, headings first."""
        return None

    def program(self, file: File) -> Program | None:
        """For a shader: what an editor runs to show it. Raises CannotDraw."""
        return None


class FixedFindingKind(Kind):
    """A file that gets one finding for what or where it is, and is not opened."""

    def __init__(self, title: str, finding: Finding) -> None:
        self.title = title
        self._finding = finding

    def check(self, file: File) -> Sequence[Finding]:
        return [self._finding]


class Lookalike:
    """A file with one of our extensions that belongs to something else.

    One that is empty or barely begun `may_become` a kind, whose completions it then gets.
    """

    def __init__(self, reason: str, may_become: Kind | None = None) -> None:
        self.reason = reason
        self.may_become = may_become


class UniformFolder:
    """A folder in which `recognise` would give `kind` for every name that `fits`."""

    def __init__(self, kind: Kind, fits: Callable[[str], object]) -> None:
        self.kind = kind
        self.fits = fits


class MoveFault(NamedTuple):
    """A sentence for the user. One that `is_obstacle` stops `matlint rename`."""

    text: str
    is_obstacle: bool


class Format(ABC):
    title: str
    # What `matlint.toml` may set in this format's table.
    options: Sequence[Option[Any]] = ()

    @abstractmethod
    def recognise(self, file: File) -> Kind | Lookalike | None:
        """What the file is. None for one that does not even look like ours."""

    @abstractmethod
    def kinds(self) -> Sequence[Kind]:
        """Every kind, for the docs."""

    @abstractmethod
    def rules(self) -> Sequence[Rule]:
        """Every rule that the engine declares. Those that all share are in the catalogue."""

    def assets(self, file: File, kind: Kind, alone: Route | None = None) -> Sequence[Asset]:
        """What the file holds that can be shown. Raises CannotDraw if it cannot even be named.

        `alone` is a place in the file: if it is in a layer, the look is of that layer alone.
        """
        return ()

    def gpu_bytes(self, width: int, height: int) -> int:
        """The memory that the engine gives to an image that its files name: plain RGBA here."""
        return 4 * width * height

    def uniform_folder(self, workspace: Workspace, folder: str) -> UniformFolder | None:
        """Spares a large run from asking of each file, where the folder decides. Needs `marker`."""
        return None

    def enters(self, workspace: Workspace, folder: str) -> bool:
        """Whether the engine reads a folder that a walk would skip. Needs the row's `marker`."""
        return False

    def loads_hidden(self, file: File) -> bool:
        """Whether the engine reads this file, whose name starts with a dot."""
        return False

    def project_with_assets_in(self, workspace: Workspace, folder: str) -> str | None:
        """The root of the project whose assets `folder` holds or is among.

        A walk enters those even if git ignores them.
        """
        return None

    def affected_by(self, file: File) -> Iterable[str]:
        """Further files to check when the user names this file or folder.

        Asked when the path has one of the row's endings, or its `marker` above it.
        """
        return ()

    def governs(self, file: File) -> bool:
        """Whether changing this file may alter any other's findings. Asked as `affected_by` is."""
        return False

    def move_faults(self, file: File, moves: Mapping[str, str]) -> Iterable[MoveFault]:
        """What else goes wrong if this file moves. `moves` has every file's old and new path."""
        return ()

    def rivals_of(self, file: File) -> Iterable[str]:
        """The files that this one may have taken a name from. Asked as `affected_by` is."""
        return ()

    def users_of(self, file: File) -> list[str]:
        """The files that refer to this one by any of its names."""
        names = self.names_of(file)
        return [user for namespace, name in names for user in namespace.users(file, name) or ()]

    def names_of(self, file: File) -> Iterable[tuple[Namespace, str]]:
        """The names by which other files refer to this one, whether or not it exists yet.

        Asked as `affected_by` is.
        """
        return ()

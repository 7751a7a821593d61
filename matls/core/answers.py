"""The plain records that editor features exchange with formats."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from matls.core.findings import TextEdit
from matls.core.text import Span

if TYPE_CHECKING:
    from matls.core.looks import Look

Icon = Literal[
    "key",
    "value",
    "file",
    "name",
    "function",
    "variable",
    "field",
    "type",
    "keyword",
    "snippet",
    "colour",
]
Rgba = tuple[float, float, float, float]


class Picture(NamedTuple):
    """An image file, or a `part` of a larger file. One with a `raw_size` is bare RGBA bytes."""

    path: str
    part: Span | None = None
    raw_size: tuple[int, int] | None = None


class Note(NamedTuple):
    """Markdown for a hover or a completion's details, and an image to show below it.

    Users' text goes in through `text.code_span`.
    """

    markdown: str
    picture: "Picture | Look | None" = None


_TAB_STOP = r"\$\d+|\$\{\d+:((?:\\.|[^}])*)\}|\\([\\$}])"


def with_defaults(snippet: str) -> str:
    """What a snippet leaves if nothing is typed into it."""
    return re.sub(_TAB_STOP, lambda match: match[2] or with_defaults(match[1] or ""), snippet)


def as_snippet(text: str) -> str:
    return re.sub(r"[\\$}]", r"\\\g<0>", text)


class Suggestion(NamedTuple):
    """One completion. `snippet` is `text` with tab stops, for clients that take them.

    A snippet has no choices, `${1|a,b|}`, since Neovim leaves one empty unless it is visited.
    A `note` that takes work is a function, called when the user looks at the item.
    """

    label: str
    text: str
    icon: Icon = "value"
    detail: str = ""
    note: Note | Callable[[], Note | None] | None = None
    snippet: str | None = None
    filter_text: str | None = None
    # It leaves the cursor where there is more to suggest.
    opens_more: bool = False
    also: Sequence[TextEdit] = ()


class Completions(NamedTuple):
    """Suggestions, best first. Each replaces `span` and brings the edits in `also`."""

    span: Span
    items: Sequence[Suggestion]
    incomplete: bool = False
    also: Sequence[TextEdit] = ()


class Colour(NamedTuple):
    """`write` gives the text that takes the place of `span` for another colour."""

    span: Span
    rgba: Rgba
    write: Callable[[Rgba], str]


class Hover(NamedTuple):
    span: Span
    note: Note


class Signature(NamedTuple):
    """Each of `parameters` is a piece of `label`."""

    label: str
    parameters: Sequence[str]
    active: int
    markdown: str = ""


class OutlineItem(NamedTuple):
    """An entry of a file's outline. `selection` lies within `span`."""

    name: str
    icon: Icon
    span: Span
    selection: Span
    detail: str = ""
    children: Sequence["OutlineItem"] = ()


def from_hex(digits: str) -> list[float]:
    """Channels from 0 to 1. Three or four digits stand for a channel each, as in CSS."""
    doubled = digits if len(digits) > 4 else "".join(each * 2 for each in digits)
    return [each / 255 for each in bytes.fromhex(doubled)]


def to_hex(channels: Sequence[float]) -> str:
    return bytes(round(each * 255) for each in channels).hex()

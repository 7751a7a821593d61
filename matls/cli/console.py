"""Writes to the terminal, a pipe or a file, whatever its encoding and even if it is closed."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterable
from typing import TextIO, TypeVar

from matls.core.text import printable

T = TypeVar("T")
# A piece of text, and the rich style that a terminal shows it in.
Styled = tuple[str, str]


class UsageError(Exception):
    """Ends the run with status 2."""


def prepare() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, io.TextIOWrapper(io.BytesIO()))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives pipes its old code page, which has no letters for most names.
            encoding = "utf-8" if os.name == "nt" else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty()


def write(stream: TextIO, content: str | bytes) -> None:
    try:
        if isinstance(content, bytes):
            stream.buffer.write(content)
        else:
            stream.write(content)
        stream.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says the latter.
            raise
        # The reader has had enough. The verdict still stands, and the last flush must not fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def write_styled(stream: TextIO, pieces: Iterable[Styled]) -> None:
    if not is_terminal(stream) and not os.environ.get("FORCE_COLOR"):
        write(stream, plain(pieces))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, soft_wrap=True, highlight=False)
    if console.legacy_windows and is_terminal(stream):
        console.print(Text.assemble(*pieces), end="")  # It takes calls, and no escape codes.
        return
    with console.capture() as capture:
        console.print(Text.assemble(*pieces), end="")
    write(stream, capture.get())


def write_patch(patch: bytes) -> None:
    if is_terminal(sys.stdout):
        styles = {"+": "green", "-": "red", "@": "cyan"}
        lines = patch.decode(errors="replace").replace("\t", "    ").split("\n")[:-1]
        shown = (printable(line.removesuffix("\r")) + "\n" for line in lines)
        write_styled(sys.stdout, ((line, styles.get(line[0], "")) for line in shown))
    else:
        write(sys.stdout, patch)


def write_cells(lines: Iterable[str]) -> None:
    """Their colours are the picture, so a pipe gets them too."""
    text = "".join(line + "\n" for line in lines)
    if not is_terminal(sys.stdout):
        write(sys.stdout, text.encode())
        return
    from rich.console import Console
    from rich.text import Text

    # rich finds the nearest colours that this terminal has.
    Console(no_color=False, soft_wrap=True).print(Text.from_ansi(text.removesuffix("\n")))


def tracked(steps: Iterable[T], doing: str, total: int, done: int = 0) -> Iterable[T]:
    """The steps, with a progress bar on standard error."""
    from rich.console import Console
    from rich.progress import track

    return track(steps, doing, total, completed=done, console=Console(stderr=True), transient=True)


def save(path: str, data: bytes) -> None:
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, "wb") as file:
            file.write(data)
    except OSError as error:
        raise UsageError(f"cannot write {printable(path)}: {error.strerror}") from None


def plain(pieces: Iterable[Styled]) -> str:
    return "".join([text for text, _ in pieces])


def say(message: str) -> None:
    write(sys.stderr, message + "\n")


def relative(path: str) -> str:
    """From the current folder, with `/`."""
    here = os.getcwd().removesuffix(os.sep) + os.sep
    if path.startswith(here):
        path = path[len(here) :]
    elif os.path.splitdrive(path)[0] == os.path.splitdrive(here)[0]:
        path = os.path.relpath(path)
    # At the start of a line in its log, GitHub takes `::` for a command.
    return "./" * path.lstrip().startswith("::") + path.replace(os.sep, "/") or "."


def shown_path(path: str) -> str:
    return printable(relative(path))

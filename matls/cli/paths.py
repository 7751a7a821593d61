"""The paths on the command line, as the person meant them on their system."""

from __future__ import annotations

import os
from collections.abc import Iterable

from matls.workspace.exact import as_on_disk


def settle_current_folder() -> None:
    """Windows keeps it in the letter case that was typed."""
    if os.name == "nt":
        os.chdir(as_on_disk(os.getcwd()))


def absolute(path: str) -> str:
    return as_on_disk(os.path.abspath(path))


def expanded(paths: Iterable[str]) -> list[str]:
    """Absolute, and with wildcards expanded, which Windows' shells leave to the program."""
    return [absolute(each) for path in paths for each in _matches(path) or [path]]


def _matches(path: str) -> list[str]:
    if not {"*", "?"} & set(path) or os.path.lexists(path):
        return []
    import glob

    return sorted(glob.glob(path.replace("[", "[[]"), recursive=True))


def pattern(text: str) -> str:
    """A pattern for `--exclude`, from the current folder and with `/`."""
    if os.path.splitdrive(text)[0] or text.startswith(os.getcwd() + os.sep):
        text = "./" + os.path.relpath(text) + "/" * text.endswith(("/", os.sep))
    return text.replace(os.sep, "/")

"""Paths in documents. They are URLs from the page, whose root we can only search for."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from matls.formats.nacatamalon.game.folders import PACK_NAME, PUBLIC
from matls.workspace import Workspace
from matls.workspace.paths import parts_below

_ELSEWHERE = re.compile(r"\s*+(?:[A-Za-z][A-Za-z0-9+.-]*+:|//)")


class Found(NamedTuple):
    """The file, the folder that its path started from, and any `packs/NAME/` that it had."""

    path: str
    base: str
    prefix: str = ""


def is_remote(url: str) -> bool:
    return bool(_ELSEWHERE.match(url))


def steps_of(url: str) -> list[str]:
    """As a browser reads it: without a query, and with any `..` above the root dropped."""
    steps: list[str] = []
    for step in re.split(r"[/\\]", re.split(r"[?#]", url.strip(), maxsplit=1)[0]):
        if "%" in step:
            from urllib.parse import unquote

            step = unquote(step)
        if step == "..":
            del steps[-1:]
        elif step not in ("", "."):
            steps.append(step)
    return steps


def made_absolute(url: str) -> str:
    return "/" + "/".join(steps_of(url))


def bases_of(folder: str) -> list[str]:
    """Where a document in `folder` may have its paths start, nearest first."""
    bases = [folder, os.path.join(folder, PUBLIC)]
    while (parent := os.path.dirname(folder)) != folder:
        folder = parent
        bases += [folder, os.path.join(folder, PUBLIC)]
    return bases


def locate(workspace: Workspace, folder: str, url: str) -> Found | None:
    steps = steps_of(url)
    # An escaped slash, or a drive's colon, would lead out of the folder.
    if is_remote(url) or not steps or any(os.path.basename(step) != step for step in steps):
        return None
    for base in bases_of(folder):
        is_packed = len(steps) > 2 and steps[0] == "packs"
        is_packed = is_packed and workspace.is_file(os.path.join(base, PACK_NAME))
        if is_packed and workspace.is_file(path := os.path.join(base, *steps[2:])):
            return Found(path, base, f"packs/{steps[1]}/")
        if workspace.is_file(path := os.path.join(base, *steps)):
            return Found(path, base)
    return None


def file_at(workspace: Workspace, folder: str, url: str) -> str | None:
    found = workspace.memo(locate, folder, url)
    return found.path if found else None


def url_below(base: str, path: str) -> str | None:
    steps = parts_below(base, path)
    return re.sub(r"[%?#]", lambda sign: f"%{ord(sign[0]):02X}", "/".join(steps)) if steps else None


def respelt(workspace: Workspace, folder: str, url: str, destination: str, root: str) -> str | None:
    """`url`, in its own style, for a file that moves. None if no path would lead there."""
    old = workspace.memo(locate, folder, url)
    if old is None:
        return None
    lead = "/" if url.lstrip().startswith("/") else "./" if url.startswith("./") else ""
    query = url[len(re.split(r"[?#]", url, maxsplit=1)[0]) :]
    public = os.path.join(root, PUBLIC)
    # A built game has only what is in its `public`.
    starts = [(old.base, old.prefix), (public, ""), *[(root, "")] * (old.base != public)]
    for base, prefix in starts:
        if below := url_below(base, destination):
            new = lead + prefix + (below.replace(" ", "%20") if "%20" in url else below) + query
            rival, bases = locate(workspace, folder, new), bases_of(folder)
            is_hidden = rival and rival != old and base not in bases[: bases.index(rival.base) + 1]
            return None if is_hidden or is_remote(new) else new
    return None

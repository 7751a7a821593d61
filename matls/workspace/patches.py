"""Writes the difference between two texts as a patch."""

from __future__ import annotations

import difflib
import io
import os
import re


def patch_of(name: str, old: bytes, new: bytes, new_name: str | None = None) -> bytes:
    """One that `git apply` and `patch -p1` both take, byte for byte."""
    before, after = (io.BytesIO(data).readlines() for data in (old, new))
    lines = difflib.diff_bytes(
        difflib.unified_diff, before, after, _label(f"a/{name}"), _label(f"b/{new_name or name}")
    )
    unended = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + unended for line in lines)


def _label(name: str) -> bytes:
    raw = os.fsencode(name)
    if name.isprintable() and not {'"', "\\"} & set(name):
        # Without the tab, `patch` takes the name to end at its first space.
        return raw + b"\t" * (" " in name)
    return b'"%s"' % re.sub(rb"[^ !#-\[\]-~]", lambda match: b"\\%03o" % match[0][0], raw)


def patch_of_move(source: str, destination: str, old: bytes = b"", new: bytes = b"") -> bytes:
    """In git's form. `old` and `new` are the file's text, if that changes too."""
    names = f"a/{source}", f"b/{destination}", source, destination
    heading = b"diff --git %s %s\nrename from %s\nrename to %s\n"
    labels = tuple(_label(each).removesuffix(b"\t") for each in names)
    return heading % labels + patch_of(source, old, new, destination)

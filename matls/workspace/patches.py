"""Writes the difference between two texts as a patch."""

from __future__ import annotations

import difflib
import io
import os
import re


def patch_of(name: str, old: bytes, new: bytes) -> bytes:
    """One that `git apply` and `patch -p1` both take, byte for byte."""
    before, after = (io.BytesIO(data).readlines() for data in (old, new))
    lines = difflib.diff_bytes(
        difflib.unified_diff, before, after, _label(f"a/{name}"), _label(f"b/{name}")
    )
    unended = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + unended for line in lines)


def _label(name: str) -> bytes:
    raw = os.fsencode(name)
    if name.isprintable() and not {'"', "\\"} & set(name):
        # Without the tab, `patch` takes the name to end at its first space.
        return raw + b"\t" * (" " in name)
    return b'"%s"' % re.sub(rb"[^ !#-\[\]-~]", lambda match: b"\\%03o" % match[0][0], raw)

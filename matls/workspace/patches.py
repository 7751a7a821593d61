"""Writes the difference between two texts as a patch."""

from __future__ import annotations

import difflib
import io
import os
import re


def patch_of(name: str, old: bytes, new: bytes, new_name: str | None = None) -> bytes:
    """One that `git apply` and `patch -p1` both take, byte for byte."""
    before, after = (io.BytesIO(data).readlines() for data in (old, new))
    if before == after:
        return b""
    lines = [b"--- %s\n" % _label(f"a/{name}"), b"+++ %s\n" % _label(f"b/{new_name or name}")]
    for hunk in _Matcher(before, after).get_grouped_opcodes():
        ranges = _range(hunk[0][1], hunk[-1][2]), _range(hunk[0][3], hunk[-1][4])
        lines.append(b"@@ -%s +%s @@\n" % ranges)
        for change, start, end, new_start, new_end in hunk:
            lines += ((b" " if change == "equal" else b"-") + each for each in before[start:end])
            lines += (b"+" + each for each in after[new_start:new_end] if change != "equal")
    unended = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + unended for line in lines)


class _Matcher(difflib.SequenceMatcher[bytes]):
    """After each change it takes the nearest line that both texts have. difflib's own search for
    the longest match takes time that grows with the square of the number of changes."""

    def __init__(self, before: list[bytes], after: list[bytes]) -> None:
        super().__init__(None, (), ())
        self._texts = before, after

    def get_matching_blocks(self) -> list[difflib.Match]:
        (before, after), blocks = self._texts, []
        old = new = 0
        while True:
            old, new = _next_match(before, old, after, new)
            size = 0
            while before[old + size : old + size + 1] == after[new + size : new + size + 1] != []:
                size += 1
            blocks.append(difflib.Match(old, new, size))
            if not size:
                return blocks
            old, new = old + size, new + size


def _next_match(before: list[bytes], old: int, after: list[bytes], new: int) -> tuple[int, int]:
    seen_before: dict[bytes, int] = {}
    seen_after: dict[bytes, int] = {}
    for step in range(max(len(before) - old, len(after) - new)):
        if old + step < len(before):
            if (line := before[old + step]) in seen_after:
                return old + step, seen_after[line]
            seen_before.setdefault(line, old + step)
        if new + step < len(after):
            if (line := after[new + step]) in seen_before:
                return seen_before[line], new + step
            seen_after.setdefault(line, new + step)
    return len(before), len(after)


def _range(start: int, end: int) -> bytes:
    return b"%d" % end if end - start == 1 else b"%d,%d" % (start + (end > start), end - start)


def _label(name: str) -> bytes:
    raw = os.fsencode(name)
    if name.isprintable() and not {'"', "\\"} & set(name):
        # Without the tab, `patch` takes the name to end at its first space.
        return raw + b"\t" * (" " in name)
    return b'"%s"' % re.sub(rb"[^ !#-\[\]-~]", lambda match: b"\\%03o" % match[0][0], raw)


def git_patch_of(source: str, destination: str, old: bytes, new: bytes) -> bytes:
    """For a file that moves, or whose text changes, or both."""
    names = f"a/{source}", f"b/{destination}", source, destination
    labels = tuple(_label(each).removesuffix(b"\t") for each in names)
    move = b"rename from %s\nrename to %s\n" % labels[2:] if source != destination else b""
    change = move + patch_of(source, old, new, destination)
    return change and b"diff --git %s %s\n" % labels[:2] + change

"""`matlint-baseline.json`: the findings that a team has accepted for now."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from matls.core.settings import ConfigFault
from matls.core.text import Span
from matls.workspace import Workspace
from matls.workspace.disk import Unreadable

BASELINE_NAME = "matlint-baseline.json"
_VERSION = 1
_LARGEST = 256 << 20
_KEYS = ("file", "code", "path", "text")
_ENTRY = 'an entry like {"file": "a.vmat", "code": "bad-color", "path": "", "text": "", "count": 1}'


class Entry(NamedTuple):
    """`file` is from the baseline's folder, with `/`. `text` is the faulty text."""

    file: str
    code: str
    path: str
    text: str


class Baseline(NamedTuple):
    """One that has a `fault` accepts nothing."""

    path: str
    counts: Mapping[Entry, int]
    data: bytes = b""
    fault: ConfigFault | None = None

    def name_of(self, path: str) -> str:
        """For a file below the baseline's folder. Accents are composed, as git stores them."""
        name = path[len(self.path) - len(BASELINE_NAME) :].replace(os.sep, "/")
        if name.isascii():
            return name
        from unicodedata import normalize

        return normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def baseline_above(workspace: Workspace, folder: str) -> Baseline | None:
    home = workspace.folder_above(folder, BASELINE_NAME)
    return workspace.memo(_read, os.path.join(home, BASELINE_NAME)) if home else None


class _Damaged(Exception):
    """`index` is that of the faulty entry."""

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message)
        self.index = index


def _read(workspace: Workspace, path: str) -> Baseline:
    data, text, start = b"", "", 0
    try:
        data = workspace.read(path, _LARGEST)
        text = data.decode("utf-8-sig")
        return Baseline(path, _counts(json.loads(text)), data)
    except Unreadable as error:
        message = f"cannot be read: {error}"
    except UnicodeDecodeError as error:
        message, start = "is not UTF-8; save it as UTF-8", error.start
    except json.JSONDecodeError as error:
        message = f"is not valid JSON: {error.msg}"
        if text.startswith(("<<<<<<<", "=======", ">>>>>>>"), error.pos):
            message = "has a merge conflict; keep both sides, then run matlint --prune-baseline"
        start = len(data) - len(text[error.pos :].encode())
    except (ValueError, RecursionError):
        message = "is not valid JSON"
    except _Damaged as error:
        message, start = str(error), _start_of_entry(data, error.index)
    return Baseline(path, {}, data, ConfigFault(path, data, Span(start, start), message))


def _counts(root: object) -> Counter[Entry]:
    if not isinstance(root, dict) or not isinstance(root.get("findings"), list):
        raise _Damaged('is no baseline, which has "version" and "findings"')
    if type(version := root.get("version")) is not int or version != _VERSION:
        is_newer = type(version) is int and version > _VERSION
        raise _Damaged("is from a newer matlint" if is_newer else f'needs "version": {_VERSION}')
    counts: Counter[Entry] = Counter()
    for index, item in enumerate(root["findings"]):
        if item is None:
            continue
        values = [item.get(key) for key in _KEYS] if type(item) is dict else [None]
        if (
            set(map(type, values)) != {str}
            or type(item.get("count")) is not int
            or item["count"] < 1
        ):
            raise _Damaged(f"has something that is not {_ENTRY}", index)
        entry = Entry._make(values)
        # A merge may leave an entry twice.
        counts[entry] = max(counts[entry], item["count"])
    return counts


def _start_of_entry(data: bytes, index: int | None) -> int:
    if index is None:
        return 0
    from matls.syntax.json import Dialect, Json

    node = Json(Dialect()).parse(data).find(("findings", index))
    return node.start if node else 0


def _line(entry: Entry, count: int) -> str:
    return json.dumps({**entry._asdict(), "count": count}, ensure_ascii=False) + ","


def baseline_text(counts: Mapping[Entry, int]) -> bytes:
    """Git cannot merge changes to neighbouring lines, so a blank line follows each entry; and
    `null` ends the list, so that no entry's comma depends on another entry."""
    lines = "".join(f"  {_line(*each)}\n\n" for each in sorted(counts.items()) if each[1] > 0)
    return f'{{"version": {_VERSION}, "findings": [\n\n{lines}  null\n]}}\n'.encode()


def pruned_text(baseline: Baseline, counts: Mapping[Entry, int]) -> bytes:
    """With lower counts. The blank lines stay, for git to merge another branch's pruning."""
    changes = {
        _line(entry, old).encode(): _line(entry, new).encode() if new else b""
        for entry, old in baseline.counts.items()
        if (new := counts.get(entry, 0)) != old
    }
    lines = baseline.data.splitlines(keepends=True)
    if not changes.keys() <= {line.strip() for line in lines}:
        return baseline_text(counts)  # Another tool has laid it out.
    return b"".join(
        line.replace(key, changes.get(key, key))
        for line in lines
        if changes.get(key := line.strip()) != b""
    )


_PIECE = re.compile(rb'"(?:[^"\\\r\n]++|\\.)*+"|[][]|[^][\s"]++|"')
_LONGEST_TEXT = 200


def faulty_text(data: bytes, span: Span) -> str:
    """What a span holds, in a form that no change of layout alters."""
    if span.start == span.end or data[span.start] == ord("{"):
        return data[span.start : span.end][:1].decode()
    # A list on several lines is marked by its bracket alone.
    is_list = data[span.start : span.end] == b"["
    text, depth = b"", 0
    for piece in _PIECE.finditer(data, span.start, len(data) if is_list else span.end):
        text += piece[0]
        depth += (piece[0] == b"[") - (piece[0] == b"]")
        if len(text) > _LONGEST_TEXT or (is_list and not depth):
            break
    return text[:_LONGEST_TEXT].decode(errors="backslashreplace")

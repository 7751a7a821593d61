"""What the report says of each asset. The page and the JSON both show this."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any

from matls.check.reports import FileReport
from matls.cli.entries import Entry, entries_of
from matls.cli.machine_output import namer_for
from matls.core.findings import INFO
from matls.features.library import Item

Record = dict[str, Any]
# A library of thousands of equal files would otherwise list each of them thousands of times.
_MOST_TWINS = 100


def facts_of(items: Sequence[Item], reports: Iterable[FileReport]) -> Record:
    name = cache(namer_for("json"))
    findings: dict[str, list[Entry]] = {}
    for entry in entries_of(reports, str):
        findings.setdefault(entry.file, []).append(entry)
    file_bytes = {item.path: item.gpu_bytes for item in items if not item.inside}
    named: dict[str, list[str]] = {}
    for item in items:
        for user in () if item.inside else item.used_by or ():
            named.setdefault(user, []).append(item.path)

    def texture_bytes(item: Item) -> int:
        paths = {*item.shows, *(() if item.inside else named.get(item.path, ()))} - {item.path}
        return sum(file_bytes.get(each, 0) for each in paths)

    def address(item: Item) -> str:
        return name(item.path) + (item.inside and f"#{item.inside}")

    assets = [
        {
            "file": name(item.path),
            "path": item.inside,
            "name": item.name.encode(errors="replace").decode(),
            "title": item.title.encode(errors="replace").decode(),
            "kind": item.kind,
            "format": item.format,
            "tags": [each.encode(errors="replace").decode() for each in item.tags],
            "size": item.size,
            "gpu_bytes": item.gpu_bytes,
            "texture_bytes": texture_bytes(item),
            "used_by": list(map(name, item.used_by or ())),
            "unused": item.used_by is not None and not item.used_by,
            "same_as": [address(e) for e in islice(item.twins, _MOST_TWINS + 1) if e is not item],
            "twins": max(len(item.twins) - 1, 0),
            "approximate": item.is_approximate,
            "no_picture": item.no_picture,
            "findings": [_finding(e) for e in findings.get(item.path, ()) if _is_in(e, item)],
        }
        for item in items
    ]
    places: dict[str, list[Item]] = {}
    for item in items:
        places.setdefault(item.path, []).append(item)
    elsewhere = sum(
        entry.diagnostic.severity != INFO
        and not any(_is_in(entry, e) for e in places.get(path, ()))
        for path, entries in findings.items()
        for entry in entries
    )
    return {"totals": _totals(assets) | {"faults_elsewhere": elsewhere}, "assets": assets}


def _is_in(entry: Entry, item: Item) -> bool:
    if item.span:
        return item.span.touches(entry.diagnostic.span.start)
    return entry.diagnostic.path.startswith(item.inside)


def _finding(entry: Entry) -> Record:
    diagnostic = entry.diagnostic
    place = {"line": entry.extent.line, "column": entry.extent.column}
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.text,
        **place,
    }


def _totals(assets: Sequence[Record]) -> Record:
    def count(kind: str) -> int:
        return sum(each["kind"] == kind for each in assets)

    return {
        "materials": count("material"),
        "textures": count("texture") + count("atlas"),
        "images": count("image"),
        "gpu_bytes": sum(each["gpu_bytes"] for each in assets),
        "unused": sum(each["unused"] for each in assets),
        "with_twins": sum(bool(each["twins"]) for each in assets),
        "faulty": sum(any(f["severity"] != "info" for f in each["findings"]) for each in assets),
    }

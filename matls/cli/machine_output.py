"""The `json`, `github`, `gitlab` and `sarif` outputs, for programs."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from matls import __version__
from matls.cli.console import relative
from matls.cli.entries import Entry, Extent, extent_of
from matls.core.edits import text_edits_of
from matls.core.findings import ERROR, INFO, WARNING, Fix, Related
from matls.core.text import LineIndex, Span, printable
from matls.workspace import Workspace
from matls.workspace.paths import parts_below

Record = dict[str, Any]
# Gives a path as the output writes it.
Namer = Callable[[str], str]


def namer_for(format: str) -> Namer:
    """Services look for a file from the top of the repository, wherever the command ran."""
    workspace = Workspace()

    def name(path: str) -> str:
        tops = (workspace.folder_above(each, ".git") for each in (os.getcwd(), path))
        parts = next((below for top in tops if top and (below := parts_below(top, path))), None)
        text = "/".join(parts) if parts and format != "json" else relative(path)
        # JSON cannot hold bytes that are not UTF-8. SARIF's addresses can.
        return text if format == "sarif" else os.fsencode(text).decode(errors="backslashreplace")

    return name


def _inert(text: str) -> str:
    """The same JSON, in which no CI service finds a command when it is printed to a log."""
    return text.replace("##", "#\\u0023")


def _dumped(value: object) -> str:
    # ASCII only, so that it is the same JSON on a console of any encoding.
    return _inert(json.dumps(value, indent=1)) + "\n"


def as_json(entries: Sequence[Entry], files_checked: int, name: Namer) -> str:
    # A line for each finding: readable, and it keeps to the quick encoder.
    findings = ",".join(f"\n {_inert(json.dumps(_finding(entry, name)))}" for entry in entries)
    return f'{{"files_checked": {files_checked}, "findings": [{findings}]}}\n'


def _finding(entry: Entry, name: Namer) -> Record:
    diagnostic = entry.diagnostic
    finding: Record = {
        "file": entry.file,
        **entry.extent._asdict(),
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "format": entry.format,
        "path": diagnostic.path,
        "message": diagnostic.message,
    }
    if diagnostic.offset is not None:
        finding["offset"] = diagnostic.offset
    if diagnostic.related:
        finding["related"] = [
            {"file": file, **extent._asdict(), "message": related.message}
            for related in diagnostic.related
            for file, extent in [_place(related, entry, name)]
        ]
    if diagnostic.fixes:
        finding["fixes"] = [
            {"title": fix.title, "safe": fix.safe, "edits": _edits(fix, entry.lines)}
            for fix in diagnostic.fixes
        ]
    return finding


def _place(related: Related, entry: Entry, name: Namer) -> tuple[str, Extent]:
    if related.path is None and isinstance(related.where, Span):
        return entry.file, extent_of(related.where, entry.lines)
    return name(related.path) if related.path else entry.file, Extent(1, 1, 1, 1)


def _edits(fix: Fix, lines: LineIndex) -> list[Record]:
    return [{**extent_of(span, lines)._asdict(), "text": text} for span, text in text_edits_of(fix)]


def as_github(entries: Sequence[Entry], files_checked: int, name: Namer) -> str:
    commands = []
    for entry in entries:
        extent = entry.extent
        properties: Record = {"title": f"matlint ({entry.diagnostic.code})", "file": entry.file}
        properties |= {"line": extent.line, "endLine": extent.end_line}
        if extent.line == extent.end_line:  # GitHub takes columns only within one line.
            properties |= {"col": extent.column, "endColumn": extent.end_column}
        listed = ",".join(
            f"{key}={_escaped(str(value), ':,')}" for key, value in properties.items()
        )
        # The log shows the message alone, so that names the place too.
        message = f"{printable(entry.file)}:{extent.line}:{extent.column}: {entry.diagnostic.text}"
        level = "notice" if entry.diagnostic.severity == INFO else entry.diagnostic.severity
        commands.append(f"::{level} {listed}::{_escaped(message)}\n")
    return "".join(commands)


def _escaped(text: str, also: str = "") -> str:
    """The runner decodes only these; any other control character is spelt out."""
    return printable(re.sub(f"[%\r\n{also}]", lambda match: f"%{ord(match[0]):02X}", text))


def _fingerprints(entries: Sequence[Entry]) -> Iterator[str]:
    from matls.check.fingerprints import fingerprints

    return fingerprints((entry.file, entry.diagnostic) for entry in entries)


def as_gitlab(entries: Sequence[Entry], files_checked: int, name: Namer) -> str:
    severities = {ERROR: "major", WARNING: "minor", INFO: "info"}
    return _dumped(
        [
            {
                "description": entry.diagnostic.text,
                "check_name": entry.diagnostic.code,
                "fingerprint": fingerprint,
                "severity": severities[entry.diagnostic.severity],
                "location": {
                    "path": entry.file,
                    "lines": {"begin": entry.extent.line, "end": entry.extent.end_line},
                },
            }
            for entry, fingerprint in zip(entries, _fingerprints(entries), strict=True)
        ]
    )


def as_sarif(entries: Sequence[Entry], files_checked: int, name: Namer) -> str:
    codes = sorted({entry.diagnostic.code for entry in entries})
    run = {
        "tool": {"driver": {"name": "matlint", "version": __version__, "rules": _rules(codes)}},
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(entry, codes.index(entry.diagnostic.code), fingerprint, name)
            for entry, fingerprint in zip(entries, _fingerprints(entries), strict=True)
        ],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return _dumped({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _rules(codes: Sequence[str]) -> list[Record]:
    from matls import catalog
    from matls.catalog import pages

    known = catalog.rules_by_code() if codes else {}
    described: list[Record] = [{"id": code} for code in codes]
    for each in described:
        if rules := known.get(each["id"]):
            each["shortDescription"] = {"text": pages.summary(rules[0])}
            each["fullDescription"] = {"text": pages.explanation(rules[0])}
            each["help"] = {"text": pages.explanation(rules[0]), "markdown": pages.page(rules)}
    return described


def _result(entry: Entry, rule_index: int, fingerprint: str, name: Namer) -> Record:
    diagnostic = entry.diagnostic
    result: Record = {
        "ruleId": diagnostic.code,
        "ruleIndex": rule_index,
        "level": "note" if diagnostic.severity == INFO else diagnostic.severity,
        "message": _message(entry.diagnostic.text),
        "locations": [_location(entry.file, entry.extent)],
        "partialFingerprints": {"matlint/v1": fingerprint},
    }
    if diagnostic.related:
        result["relatedLocations"] = [
            {
                "id": index,
                "message": _message(related.message),
                **_location(*_place(related, entry, name)),
            }
            for index, related in enumerate(diagnostic.related)
        ]
    if fixes := [_sarif_fix(fix, entry) for fix in diagnostic.fixes if text_edits_of(fix)]:
        result["fixes"] = fixes
    return result


def _message(text: str) -> Record:
    """Even SARIF's plain text has links, `[a](b)`, and placeholders, `{0}`."""
    plain = re.sub(r"\{\d+\}", r"{\g<0>}", text)
    if "](" in plain:
        plain = re.sub(r"[\\\[\]]", r"\\\g<0>", plain)
    return {"text": plain, "markdown": re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)}


def _artifact(file: str) -> Record:
    from urllib.parse import quote

    return {"uri": quote(file, errors="surrogateescape")}


def _location(file: str, extent: Extent) -> Record:
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), extent, strict=True))
    return {"physicalLocation": {"artifactLocation": _artifact(file), "region": region}}


def _sarif_fix(fix: Fix, entry: Entry) -> Record:
    replacements = [
        {
            "deletedRegion": {"byteOffset": span.start, "byteLength": span.end - span.start},
            "insertedContent": {"text": text},
        }
        for span, text in text_edits_of(fix)
    ]
    change = {"artifactLocation": _artifact(entry.file), "replacements": replacements}
    return {"description": _message(fix.title), "artifactChanges": [change]}


WRITERS = {"json": as_json, "github": as_github, "gitlab": as_gitlab, "sarif": as_sarif}

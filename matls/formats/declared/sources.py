"""The files that define a declared format: its schema's, and `matlint.toml`.

A fault in one is told once, at its place, and not on each file that it holds up.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from matls.core.findings import ERROR, WARNING, Finding, Place, Severity, route_text
from matls.core.settings import Declaration, span_in_declaration
from matls.core.text import LineIndex, Span, printable, quoted
from matls.formats.base import Kind
from matls.formats.declared.rulebook import COMMENTED_JSON, Rulebook
from matls.formats.declared.rules import BAD_DECLARATION, BAD_SCHEMA
from matls.schema.document import Flaw
from matls.syntax.values import UNKNOWN
from matls.workspace import Workspace
from matls.workspace.file import File
from matls.workspace.paths import is_within
from matls.workspace.templates import steps_between


def declarations_from(file: File) -> Iterator[Declaration]:
    """Those that the file helps to define, whether or not it exists."""
    for every in file.settings.declarations_in_reach:
        for each in every:
            paths = (each.config, each.schema)
            if file.path in paths or file.path in file.workspace.memo(Rulebook, each).schema.paths:
                yield each


def faulty_sources(declaration: Declaration, rulebook: Rulebook) -> list[str]:
    """The files that have a finding to show."""
    paths = [_told_in(declaration, flaw) for flaw in rulebook.validator.flaws]
    if rulebook.unreadable or rulebook.misfits:
        paths.append(declaration.config)
    return list(dict.fromkeys(paths))


def _told_in(declaration: Declaration, flaw: Flaw) -> str:
    """A schema outside the configuration's folder does not know that it is one."""
    is_near = flaw.path and is_within(flaw.path, os.path.dirname(declaration.config))
    return flaw.path if flaw.path and is_near else declaration.config


class _Source(Kind):
    """Not keyed, so that `matlint format` and the editor's features leave it to other tools."""

    title = "definition of a format"
    defines_names = False

    def check(self, file: File) -> Sequence[Finding]:
        file.read()
        found: dict[object, Finding] = {}
        for declaration in declarations_from(file):
            for each in _findings(file, declaration, file.workspace.memo(Rulebook, declaration)):
                # One missing file or dead address may be referred to many times.
                is_reference = (each.path or "").endswith("$ref")
                found.setdefault((each.message, is_reference or each.where), each)
        return list(found.values())


def _findings(file: File, declaration: Declaration, rulebook: Rulebook) -> Iterator[Finding]:
    def about(word: str, message: str, is_certain: bool = True) -> Finding:
        span = span_in_declaration(file.read(), declaration.name, word)
        path = f"schemas.{declaration.name}"
        severity: Severity = ERROR if is_certain else WARNING
        return Finding(BAD_DECLARATION, span, message, severity=severity, path=path)

    for flaw in rulebook.validator.flaws:
        if _told_in(declaration, flaw) == file.path and flaw.path:
            finding = _placed(file.workspace, flaw.path, flaw)
            if flaw.path != file.path:
                start = finding.where.start if isinstance(finding.where, Span) else 0
                line, _ = LineIndex(file.workspace.read(flaw.path)).position(start)
                name = printable(os.path.basename(flaw.path))
                finding = about("schema", f"{name}, line {line + 1}: {finding.message}")
            yield finding
    if file.path == declaration.config:
        if rulebook.unreadable:
            name = os.path.basename(declaration.schema)
            steps = steps_between(file.folder, declaration.schema) or [name]
            message = f"cannot read the schema {quoted('/'.join(steps))}: {rulebook.unreadable}"
            yield about(name, message)
        for field, message, is_certain in rulebook.misfits:
            yield about(field.text, message, is_certain)


def _placed(workspace: Workspace, path: str, flaw: Flaw) -> Finding:
    data = workspace.read(path)
    document = COMMENTED_JSON.parse(data)
    if COMMENTED_JSON.read_strictly(data) is UNKNOWN:
        # Under its own code it might be turned off for the materials, and then pass unseen.
        fault = next(each for each in document.faults if each.severity == ERROR)
        return Finding(BAD_SCHEMA, fault.where, fault.message, fixes=fault.fixes)
    span = document.span_of(Place(flaw.route, flaw.on_key))
    return Finding(BAD_SCHEMA, span, flaw.message, path=route_text(flaw.route))


SOURCE = _Source()

"""Publishes verdicts. They are only ever pushed, so no client can show them twice."""

from __future__ import annotations

import os
from collections.abc import Sequence

from lsprotocol import types as lsp

from matls.catalog import MOST_FINDINGS
from matls.check.checker import Checker
from matls.check.reports import Diagnostic, FileReport
from matls.core.findings import ERROR, INFO, WARNING, Related
from matls.core.text import Span
from matls.server import rule_links
from matls.server.core import Lines, Server
from matls.syntax.rules import INVALID_UTF8, WRONG_ENCODING
from matls.workspace import Workspace

_SEVERITIES = {
    ERROR: lsp.DiagnosticSeverity.Error,
    WARNING: lsp.DiagnosticSeverity.Warning,
    INFO: lsp.DiagnosticSeverity.Hint,
}


def publish(server: Server, path: str, report: FileReport | None) -> None:
    document = server.documents.by_path.get(path)
    diagnostics = []
    if report:
        lines = server.lines(path, report.data)
        diagnostics += [to_lsp(server, path, each, lines) for each in report.diagnostics]
        # Published for every file, accepted findings would only bury the new ones.
        for each in accepted_hints(report) if document else ():
            diagnostics.append(to_lsp(server, path, each, lines))
    if document:
        # An old revision is only for reading.
        if document.uri.startswith("git:"):
            return
        if not document.is_saved_as_utf8:
            diagnostics += _encoding_faults(server, path)
        _tell_of_faulty_config(server, path)
    elif server.documents.is_stand_in(path):
        return
    version = document.version if document and server.client.diagnostic_versions else None
    params = lsp.PublishDiagnosticsParams(server.documents.uri(path), diagnostics, version)
    server.text_document_publish_diagnostics(params)


def accepted_hints(report: FileReport) -> list[Diagnostic]:
    return [
        each._replace(severity=INFO, message=f"{each.message} (accepted in the baseline)")
        for each in report.accepted[:MOST_FINDINGS]
    ]


def to_lsp(server: Server, path: str, diagnostic: Diagnostic, lines: Lines) -> lsp.Diagnostic:
    link = rule_links.link(server.client, diagnostic.code)
    related = diagnostic.related if server.client.related_information else ()
    return lsp.Diagnostic(
        range=lines.range(diagnostic.span),
        message=diagnostic.text,
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        code_description=lsp.CodeDescription(link) if link else None,
        source="matls",
        related_information=[_related(server, path, each, lines) for each in related] or None,
    )


def _related(
    server: Server, path: str, related: Related, lines: Lines
) -> lsp.DiagnosticRelatedInformation:
    span = related.where if isinstance(related.where, Span) else Span(0, 0)
    if related.path:
        location = server.location(related.path, span)
    else:
        location = lsp.Location(server.documents.uri(path), lines.range(span))
    return lsp.DiagnosticRelatedInformation(location, related.message)


def _encoding_faults(server: Server, path: str) -> Sequence[lsp.Diagnostic]:
    """The editor has decoded the file, so only the bytes on disk show these."""
    saved = Checker(Workspace(), server.config).check_path(path, named=True)
    if saved is None:
        return ()
    lines = server.lines(path, saved.data)
    codes = (INVALID_UTF8.code, WRONG_ENCODING.code)
    return [to_lsp(server, path, each, lines) for each in saved.diagnostics if each.code in codes]


def _tell_of_faulty_config(server: Server, path: str) -> None:
    """One outside the workspace's folders gets no diagnostic of its own."""
    fault = server.checker.settings(os.path.dirname(path)).fault
    if fault and fault.path != path:
        server.tell(f"{fault.path}: {fault.message}. The default settings apply.", once=True)

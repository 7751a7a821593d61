"""Checks one file. The command and the server both come through here."""

import os
from collections import Counter
from collections.abc import Sequence

from matls import catalog
from matls.check.accepting import split_accepted
from matls.check.recognition import Recogniser
from matls.check.reports import WHOLE_FILE, Diagnostic, FileReport
from matls.config.baseline import BASELINE_NAME, Baseline, baseline_above
from matls.core.findings import ERROR, INFO, WARNING, Finding
from matls.core.text import Span, counted, printable
from matls.formats.base import Kind, Lookalike
from matls.syntax.conflicts import merge_conflict
from matls.syntax.rules import NOT_CHECKED
from matls.workspace import Workspace
from matls.workspace.disk import Missing, TooLarge, Unreadable
from matls.workspace.file import File

_RANK = {ERROR: 0, WARNING: 1, INFO: 2}


class Checker(Recogniser):
    def on_copy(self) -> "Checker":
        """One for trying out changes: it has a workspace of its own, with the same buffers."""
        workspace = Workspace(use_cache=self.workspace.use_cache)
        workspace.buffers.update(self.workspace.buffers)
        workspace.tops = self.workspace.tops
        return Checker(workspace, self._config)

    def check(
        self, file: File, format: str, kind: Kind, *, capped: bool = True
    ) -> FileReport | None:
        """None for a file with nothing to report."""
        try:
            findings = kind.check(file)
        except Unreadable as error:
            findings = [kind.unreadable(file, error) or _unreadable(error)]
        except MemoryError:
            findings = [Finding(NOT_CHECKED, None, "not checked: there was not enough memory")]
        except Exception as error:
            return FileReport(file.path, format, [_internal_error(error)])
        # In a file that parses, markers could only stand inside a string.
        if (findings or not kind.is_strict) and (diagnostics := _conflict(file)):
            return FileReport(
                file.path, format, diagnostics, file.data or b"", kind.lone_cr_ends_line
            )
        if not (findings or file.remarks or file.held_up_by):
            return None
        diagnostics = _reported([*file.remarks, *findings], file)
        unverified = [
            each.unverified
            for each in findings
            if each.unverified and file.settings.enables(each.rule.code, file.path)
        ]
        if not (diagnostics or unverified or file.held_up_by):
            return None
        diagnostics.sort(key=_position)
        accepted: list[Diagnostic] = []
        if baseline := self.baseline(file.folder):
            diagnostics, accepted = split_accepted(
                baseline, file.path, diagnostics, file.data or b""
            )
        if capped and len(diagnostics) > catalog.MOST_FINDINGS:
            diagnostics = sorted(_capped(diagnostics), key=_position)
        return FileReport(
            file.path,
            format,
            diagnostics,
            file.data or b"",
            kind.lone_cr_ends_line,
            unverified,
            file.held_up_by,
            accepted,
        )

    def baseline(self, folder: str) -> Baseline | None:
        return baseline_above(self.workspace, folder) if self._config.with_baseline else None

    def check_config(self, path: str) -> FileReport | None:
        """The faults of a `matlint.toml` or a baseline, for the front ends that carry on."""
        folder, name = os.path.split(path)
        if name == BASELINE_NAME:
            fault = (baseline := self.baseline(folder)) and baseline.fault
            rule, meanwhile = catalog.BAD_BASELINE, "it accepts nothing"
        else:
            fault = self.settings(folder).fault
            rule, meanwhile = catalog.BAD_CONFIG, "the default settings apply"
        if not fault or fault.path != path:
            return None
        remark = f" (until this is mended, {meanwhile})"
        diagnostics = [
            Diagnostic(each.span, ERROR, rule.code, each.message + remark, fixes=each.fixes)
            for each in (fault, *fault.others)
        ]
        return FileReport(path, "", diagnostics, fault.data)

    def check_path(
        self, path: str, *, named: bool = False, needed: bool = False, capped: bool = True
    ) -> FileReport | None:
        recognised = self.recognise(path, named=named, needed=needed)
        if recognised is None or isinstance(kind := recognised.kind, Lookalike):
            return None
        return self.check(recognised.file, recognised.format, kind, capped=capped)


def _position(diagnostic: Diagnostic) -> tuple[int, int]:
    return diagnostic.span.start, diagnostic.offset or 0


def _unreadable(error: Unreadable) -> Finding:
    if isinstance(error, TooLarge):
        return Finding(NOT_CHECKED, None, f"not checked: {error}")
    reason = "it vanished during the run" if isinstance(error, Missing) else error
    return Finding(catalog.UNREADABLE, None, f"cannot read the file: {reason}")


def _conflict(file: File) -> list[Diagnostic]:
    conflict = merge_conflict(file.data or b"")
    return _reported([conflict], file) if conflict else []


def _reported(findings: Sequence[Finding], file: File) -> list[Diagnostic]:
    ignored = file.settings.ignored_codes(file.path)
    return [
        Diagnostic(
            each.where if isinstance(each.where, Span) else WHOLE_FILE,
            severity,
            each.rule.code,
            printable(each.message),
            each.path or "",
            each.offset,
            each.fixes,
            each.related,
            each.rule.hides_others,
            each.keys,
        )
        for each in findings
        if (severity := file.settings.severity(each.rule.code, each.severity))
        and each.rule.code not in ignored
    ]


def _capped(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    diagnostics.sort(key=lambda diagnostic: (_RANK[diagnostic.severity], diagnostic.span.start))
    shown, rest = diagnostics[: catalog.MOST_FINDINGS], diagnostics[catalog.MOST_FINDINGS :]
    last = max(shown, key=_position)
    message = f"{counted(len(rest), 'more finding')} not shown"
    code = catalog.TOO_MANY_FINDINGS.code
    remainder = Diagnostic(last.span, rest[0].severity, code, message, offset=last.offset)
    return [*shown, remainder._replace(stands_for=Counter(each.sort for each in rest))]


def _internal_error(error: Exception) -> Diagnostic:
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    at = (
        f" at {os.path.basename(frame.tb_frame.f_code.co_filename)}:{frame.tb_lineno}"
        if frame
        else ""
    )
    message = f"matlint failed on this file, which is a bug; please report it: {error!r:.200}{at}"
    return Diagnostic(WHOLE_FILE, ERROR, catalog.INTERNAL_ERROR.code, printable(message))

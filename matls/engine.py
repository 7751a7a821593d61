"""Checks one file. The command and the server both come through here."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matls import catalog, formats
from matls.config import CONFIG_NAME, Config
from matls.findings import ERROR, INFO, WARNING, Finding, Fix, Related, Severity, Unverified
from matls.formats import Row
from matls.formats.base import Format, Kind, Lookalike, Shelf
from matls.settings import Settings
from matls.syntax.conflicts import merge_conflict
from matls.syntax.rules import NOT_CHECKED
from matls.text import Span, counted, printable
from matls.workspace import Workspace
from matls.workspace.disk import Missing, TooLarge, Unreadable
from matls.workspace.file import File
from matls.workspace.names import Namespace

_RANK = {ERROR: 0, WARNING: 1, INFO: 2}
_EXCLUDED = Lookalike("the configuration excludes it")
_REFUSED = Lookalike('the configuration sets its format to "none"')
_HIDDEN = Lookalike("it is a hidden file")
_WHOLE_FILE = Span(0, 0)


class Problem(NamedTuple):
    """A finding as it is reported."""

    span: Span
    severity: Severity
    code: str
    message: str
    path: str = ""
    offset: int | None = None
    fixes: Sequence[Fix] = ()
    related: Sequence[Related] = ()

    @property
    def text(self) -> str:
        """The message with the path before it and the offset after it, as people read it."""
        text = f"{self.path}: {self.message}" if self.path else self.message
        return text if self.offset is None else f"{text} (at byte {self.offset})"


class Verdict(NamedTuple):
    """`data` is the text that the spans are in; it is kept only if there are problems."""

    path: str
    format: str
    problems: Sequence[Problem]
    data: bytes = b""
    lone_cr_ends_line: bool = False
    unverified: Sequence[Unverified] = ()
    held_up_by: Sequence[str] = ()


# A file, the id of the engine that spoke for it, and what that engine said it is.
Claim = tuple[File, str, Kind | Lookalike]


class Engine:
    def __init__(self, workspace: Workspace, config: Config) -> None:
        self.workspace = workspace
        self._config = config
        self._settings_for = config.settings_for
        self._by_extension: dict[tuple[str, bool], Sequence[tuple[str, Format]]] = {}

    def on_copy(self) -> "Engine":
        """One for trying out changes: it has a workspace of its own, with the same buffers."""
        workspace = Workspace(use_cache=self.workspace.use_cache)
        workspace.buffers.update(self.workspace.buffers)
        return Engine(workspace, self._config)

    def settings(self, folder: str) -> Settings:
        return self.workspace.memo(self._settings_for, folder)

    def file(self, path: str) -> File:
        folder, name = os.path.split(path)
        return File(self.workspace, folder, name, self.settings(folder))

    def claim(self, path: str, *, named: bool = False, needed: bool = False) -> Claim | None:
        file = self.file(path)
        file.needed = needed
        return self._configured(file, self._candidates(file.name, named), named)

    def claims(self, folder: str, names: Sequence[str], *, named: bool = False) -> Iterator[Claim]:
        """What each file of a folder is, passing over those that do not even look like ours."""
        workspace, settings = self.workspace, self.settings(folder)
        id, shelf = (
            self._shelf(folder)
            if len(names) > 1 and not (named or settings.formats)
            else ("", None)
        )
        if shelf:
            fitting = list(filter(shelf.fits, names))
            if settings.excludes:
                fitting = [
                    name for name in fitting if not settings.is_excluded(folder + os.sep + name)
                ]
            contents = workspace.read_ahead(folder, fitting)
            for name in fitting:
                file = File(workspace, folder, name, settings)
                file.project, file.data = shelf.project, contents.get(name)
                yield file, id, shelf.kind
            names = sorted(set(names).difference(fitting)) if len(fitting) < len(names) else ()
        for name in names:
            if (candidates := self._candidates(name, named)) or settings.formats:
                file = File(workspace, folder, name, settings)
                if claim := self._configured(file, candidates, named):
                    yield claim

    def _shelf(self, folder: str) -> tuple[str, Shelf | None]:
        for row in formats.TABLE:
            if self.is_within(row, folder) and (shelf := row.load().shelf(self.workspace, folder)):
                return row.id, shelf
        return "", None

    def likely(self, folder: str, names: Sequence[str]) -> list[str]:
        """The names that are worth a look: those of an engine's files, and of our settings."""
        settings = self.settings(folder)
        return [
            name
            for name in names
            if self._candidates(name, named=False)
            or name == CONFIG_NAME
            or (settings.formats and settings.forced_format(os.path.join(folder, name)))
        ]

    def _candidates(self, name: str, named: bool) -> Sequence[tuple[str, Format]]:
        key = name[name.rfind(".") :] if "." in name else "", named
        candidates = self._by_extension.get(key)
        if candidates is None:
            candidates = [(row.id, row.load()) for row in formats.rows_for(name, named=named)]
            if formats.extension_decides(key[0].lower()):
                self._by_extension[key] = candidates
        return candidates

    def _configured(
        self, file: File, candidates: Sequence[tuple[str, Format]], named: bool
    ) -> Claim | None:
        file.named = named
        settings = file.settings
        forced = settings.forced_format(file.path) if settings.formats else None
        if forced and forced != "none":
            file.forced = True
            candidates = [(forced, formats.ROWS[forced].load())]
        if candidates and (
            forced == "none" or (settings.excludes and settings.is_excluded(file.path))
        ):
            return file, "", _REFUSED if forced == "none" else _EXCLUDED
        if candidates and file.name[0] == ".":
            candidates = [each for each in candidates if each[1].loads_hidden(file)]
            if not candidates:
                return file, "", _HIDDEN
        return self._ask(file, candidates)

    @staticmethod
    def _ask(file: File, candidates: Sequence[tuple[str, Format]]) -> Claim | None:
        claim: Claim | None = None
        for id, format in candidates:
            try:
                answer = format.recognise(file)
            except Exception as error:
                answer = _Failed(error)
            if answer is not None:
                if type(answer) is not Lookalike:
                    return file, id, answer
                claim = claim or (file, id, answer)
        return claim

    def recognise(self, path: str) -> Claim | None:
        """What a file is, even if the settings exclude it from checks."""
        claim = self.claim(path, named=True)
        if claim and claim[2] is _EXCLUDED:
            return self._ask(claim[0], self._candidates(claim[0].name, named=True))
        return claim

    def open(self, path: str, *, even_excluded: bool = False) -> tuple[File, Kind] | None:
        """A text file of ours, read, for the editor's features."""
        self.workspace.checkpoint()
        claim = self.recognise(path) if even_excluded else self.claim(path, named=True)
        if claim is None or isinstance(kind := claim[2], Lookalike) or kind.is_binary:
            return None
        try:
            claim[0].read()
        except Unreadable:
            return None
        return claim[0], kind

    def formats_near(self, path: str) -> Iterator[Format]:
        """The engines that may have something to do with a file or a folder."""
        folder, name = os.path.split(path)
        by_name = formats.rows_for(name, named=True)
        start = path if self.workspace.is_folder(path) else folder
        return (row.load() for row in formats.TABLE if row in by_name or self.is_within(row, start))

    def names_of(self, path: str) -> Iterator[tuple[File, Namespace, str]]:
        """The names by which other files refer to this one, whether or not it exists."""
        for format in self.formats_near(path):
            file = self.file(path)
            yield from ((file, namespace, name) for namespace, name in format.names_of(file))

    def is_within(self, row: Row, folder: str) -> bool:
        return bool(row.marker and self.workspace.folder_above(folder, row.marker))

    def check(self, file: File, format: str, kind: Kind, *, capped: bool = True) -> Verdict | None:
        """None for a file with nothing to report."""
        try:
            findings = kind.check(file)
        except TooLarge as error:
            findings = [Finding(NOT_CHECKED, None, f"not checked: {error}")]
        except Unreadable as error:
            reason = "it vanished during the run" if isinstance(error, Missing) else error
            findings = [Finding(catalog.UNREADABLE, None, f"cannot read the file: {reason}")]
        except MemoryError:
            findings = [Finding(NOT_CHECKED, None, "not checked: there was not enough memory")]
        except Exception as error:
            return Verdict(file.path, format, [_internal_error(error)])
        # In a file that parses, markers could only stand inside a string.
        if (findings or not kind.is_strict) and (problems := _conflict(file)):
            return Verdict(file.path, format, problems, file.data or b"", kind.lone_cr_ends_line)
        if not (findings or file.remarks or file.held_up_by):
            return None
        problems = _reported([*file.remarks, *findings], file)
        unverified = [
            each.unverified
            for each in findings
            if each.unverified and file.settings.enables(each.rule.code, file.path)
        ]
        if not (problems or unverified or file.held_up_by):
            return None
        if capped and len(problems) > catalog.MOST_FINDINGS:
            problems = _capped(problems)
        problems.sort(key=lambda problem: (problem.span.start, problem.offset or 0))
        return Verdict(
            file.path,
            format,
            problems,
            file.data or b"",
            kind.lone_cr_ends_line,
            unverified,
            file.held_up_by,
        )

    def check_config(self, path: str) -> Verdict | None:
        """The fault of a `matlint.toml`, for the front ends that carry on with the defaults."""
        fault = self.settings(os.path.dirname(path)).fault
        if fault is None or fault.path != path:
            return None
        message = f"{fault.message} (until this is mended, the default settings apply)"
        return Verdict(
            path, "", [Problem(fault.span, ERROR, catalog.BAD_CONFIG.code, message)], fault.data
        )

    def check_path(
        self, path: str, *, named: bool = False, needed: bool = False, capped: bool = True
    ) -> Verdict | None:
        claim = self.claim(path, named=named, needed=needed)
        if claim is None or isinstance(kind := claim[2], Lookalike):
            return None
        return self.check(claim[0], claim[1], kind, capped=capped)


class _Failed(Kind):
    """A file that could not even be recognised. Its check fails in the same way."""

    title = "unknown"

    def __init__(self, error: Exception) -> None:
        self._error = error

    def check(self, file: File) -> Sequence[Finding]:
        raise self._error


def unreadable_folder(folder: str, reason: str) -> Verdict:
    message = f"cannot read the folder: {reason}"
    return Verdict(folder, "", [Problem(_WHOLE_FILE, ERROR, catalog.UNREADABLE.code, message)])


def _conflict(file: File) -> list[Problem]:
    conflict = merge_conflict(file.data or b"")
    return _reported([conflict], file) if conflict else []


def _reported(findings: Sequence[Finding], file: File) -> list[Problem]:
    ignored = file.settings.ignored_codes(file.path)
    return [
        Problem(
            each.where if isinstance(each.where, Span) else _WHOLE_FILE,
            severity,
            each.rule.code,
            printable(each.message),
            each.path or "",
            each.offset,
            each.fixes,
            each.related,
        )
        for each in findings
        if (severity := file.settings.severity(each.rule.code, each.severity))
        and each.rule.code not in ignored
    ]


def _capped(problems: list[Problem]) -> list[Problem]:
    problems.sort(key=lambda problem: (_RANK[problem.severity], problem.span.start))
    shown, rest = problems[: catalog.MOST_FINDINGS], problems[catalog.MOST_FINDINGS :]
    last = max(shown, key=lambda problem: (problem.span.start, problem.offset or 0))
    message = f"{counted(len(rest), 'more finding')} not shown"
    code = catalog.TOO_MANY_FINDINGS.code
    return [*shown, Problem(last.span, rest[0].severity, code, message, offset=last.offset)]


def _internal_error(error: Exception) -> Problem:
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    at = (
        f" at {os.path.basename(frame.tb_frame.f_code.co_filename)}:{frame.tb_lineno}"
        if frame
        else ""
    )
    message = f"matlint failed on this file, which is a bug; please report it: {error!r:.200}{at}"
    return Problem(_WHOLE_FILE, ERROR, catalog.INTERNAL_ERROR.code, printable(message))
